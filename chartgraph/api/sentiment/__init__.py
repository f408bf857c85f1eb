"""Compare the tone of notes between groups."""

from chartgraph.api.sentiment.analyze import analyze_sentiment
from chartgraph.api.sentiment.results import sentiment_figures, sentiment_tables

__all__ = ["analyze_sentiment", "sentiment_figures", "sentiment_tables"]
