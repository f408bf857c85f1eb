"""The colours that figures, pages, Browser and Bloom share."""

CLUSTER_COLOURS = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9",
    "#7B52AB", "#B5A800", "#8C564B", "#17A2A8", "#A6264C", "#6B8E23",
)  # fmt: skip
UNCLUSTERED_COLOUR = "#B8BCC2"

STATUS_COLOURS = {
    "present": "#C0392B",
    "absent": "#2E86C1",
    "possible": "#E69F00",
    "conditional": "#8E6BBF",
    "historical": "#7F6A55",
    "family": "#1E9E73",
}


def cluster_colour(number: int) -> str:
    """Clusters are numbered from 1; past twelve the colours repeat."""
    return CLUSTER_COLOURS[(number - 1) % len(CLUSTER_COLOURS)]
