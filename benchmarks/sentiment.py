"""Is the comparison of tone right, and how does the paper's recipe do beside it?

python -m benchmarks.sentiment DATA_FOLDER [--quick] [--only PART ...]
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.sentiment_corpus import NEWS, Source, with_news
from chartgraph.analytics.sentiment import paper
from chartgraph.analytics.sentiment.compare import Comparison, compare_groups
from chartgraph.analytics.sentiment.lexicon import clinical_lexicon
from chartgraph.analytics.sentiment.rules import read_pattern
from chartgraph.analytics.sentiment.scoring import Scorer
from chartgraph.api.sentiment.lexicon import read_lexicon

LABELS = Path(__file__).parent / "labels"
SIGN = {"good": 1, "bad": -1, "neither": 0}
SPLITS = [(250, 250), (50, 250), (24, 600), (10, 250)]


def scored(patients: Sequence[int], texts: Sequence[str]) -> pd.DataFrame:
    scorer, texts = Scorer(clinical_lexicon()), list(texts)
    pages = [scorer.read(texts[at : at + 1000]).notes for at in range(0, len(texts), 1000)]
    return pd.concat(pages, ignore_index=True).assign(patient=np.asarray(patients))


def compared(notes: pd.DataFrame, groups: np.ndarray, **held: np.ndarray) -> Comparison:
    notes = notes.assign(group=pd.Categorical(np.asarray(groups).astype(str)))
    return compare_groups(notes, pd.DataFrame(held, notes.index))


def interval(row: pd.Series, value: str = "score") -> str:
    return f"{row[value]:+.3f} ({row['low']:+.3f} to {row['high']:+.3f})"


class Benchmark:
    def __init__(self, data: Path, quick: bool, seed: int) -> None:
        self.data, self.quick, self.seed = data, quick, seed
        self.source = Source(data)
        self.opinion = read_lexicon([data / "lexicons"])

    def sentences(self, _: np.random.Generator) -> list[dict]:
        """Errors on model-labelled sentences. No verdict on good or bad news is an error."""
        vader = SentimentIntensityAnalyzer()
        readers: dict[str, Callable[[str], float]] = {
            "Hu and Liu": self._opinion_count,
            # Its authors take a compound score within 0.05 of zero as neutral.
            "VADER": lambda text: np.trunc(vader.polarity_scores(text)["compound"] / 0.05),
        }
        sets = {
            "plain": pd.read_csv(LABELS / "tone_sentences.tsv", sep="\t"),
            "roundabout": pd.read_csv(LABELS / "tone_roundabout.tsv", sep="\t"),
            "from real notes": self._real_sentences(),
        }
        rows = []
        for name, labelled in sets.items():
            texts, truth = labelled["sentence"], labelled["news"].map(SIGN).to_numpy()
            signs = {"chartgraph": scored(labelled.index, texts)["tone"].to_numpy()}
            signs |= {peer: texts.map(read).to_numpy() for peer, read in readers.items()}
            for news, chosen in (("good or bad", truth != 0), ("neither", truth == 0)):
                errors = {who: (np.sign(s) != truth)[chosen].sum() for who, s in signs.items()}
                rows.append({"sentences": name, "news": news, "count": chosen.sum(), **errors})
        return [row for row in rows if row["count"]]

    def _opinion_count(self, text: str) -> int:
        words = (word.strip(".,;:!?()") for word in text.lower().split())
        return sum(SIGN[self.opinion.get(word, "neither")] for word in words)

    def _real_sentences(self) -> pd.DataFrame:
        places = pd.read_csv(LABELS / "tone_places.tsv", sep="\t")
        texts = {
            file: pd.read_csv(self.data / "notes" / file, index_col="note_id")["text"]
            for file in places["file"].unique()
        }
        found = [texts[at.file][at.note_id][at.start : at.end] for at in places.itertuples()]
        return places.assign(sentence=found)

    def splits(self, random: np.random.Generator) -> list[dict]:
        """Random splits by patient: how often is a difference reported, and the truth covered?"""
        notes = self.source.notes(3000, 8, random, words=100)
        notes = notes[notes.groupby("patient").cumcount() <= notes["patient"] % 8]
        cheerful = random.beta(0.5, 0.5, 3000)[notes["patient"]] > random.random(len(notes))
        rows = []
        for kind, texts in (
            ("real text", notes["text"]),
            ("and a tone of their own", with_news(notes["text"], cheerful, "plain", random, 4)),
        ):
            everyone = scored(notes["patient"], texts)
            for sizes in SPLITS:
                tries = [self._split(everyone, sizes, random) for _ in range(self._repeats)]
                shares = (100 * pd.DataFrame(tries).mean()).round(1)
                rows.append({"notes": kind, "patients": sizes, "splits": len(tries), **shares})
        return rows

    @property
    def _repeats(self) -> int:
        return 20 if self.quick else 400

    def _split(
        self, everyone: pd.DataFrame, sizes: tuple[int, int], random: np.random.Generator
    ) -> dict[str, bool]:
        truth = everyone.groupby("patient")["tone"].mean().mean()
        # With replacement, so that the mean of everyone is just what an interval aims at.
        drawn = pd.DataFrame({"patient": random.choice(everyone["patient"].unique(), sum(sizes))})
        notes = drawn.reset_index().merge(everyone).drop(columns="patient")
        notes = notes.rename(columns={"index": "patient"})
        groups, differences, *_ = compared(notes, notes["patient"] >= sizes[0])
        covers = (groups["low"] <= truth) & (truth <= groups["high"])
        return {
            "reported %": differences["differs"].any(),
            "tone p < 0.05 %": differences["p"][0] < 0.05,
            "smaller covers %": covers[0],
            "larger covers %": covers[1],
        }

    def paper_splits(self, random: np.random.Generator) -> list[dict]:
        """The paper's score on random splits of real text, where the groups differ in nothing."""
        texts = paper.Texts(self.source.documents, self.opinion)
        rows = []
        for sizes in [(20, 500)] if self.quick else [(250, 250), (50, 250), (24, 600)]:
            gaps = [self._paper_gaps(texts, sizes, random) for _ in range(2 if self.quick else 8)]
            spread = pd.DataFrame(gaps).apply(lambda gap: f"{gap.mean():+.1f} (sd {gap.std():.1f})")
            rows.append({"patients": sizes, "splits": len(gaps), **spread})
        return rows

    def _paper_gaps(
        self, texts: paper.Texts, sizes: tuple[int, int], random: np.random.Generator
    ) -> dict[str, float]:
        def score(notes: Sequence[np.ndarray]) -> float:
            return paper.scores_of(paper.train(notes, texts.tokens, seed)).score

        seed = int(random.integers(2**31))
        drawn = [texts.notes[row] for row in random.permutation(len(texts.notes))[: sum(sizes)]]
        small, large = drawn[: sizes[0]], drawn[sizes[0] :]
        words = min(sum(map(len, group)) for group in (small, large))
        equal = [score(paper.sample_words(group, words, seed)) for group in (small, large)]
        return {
            "smaller less larger": score(small) - score(large),
            "at equal size": np.subtract(*equal),
        }

    def planted(self, random: np.random.Generator) -> list[dict]:
        """Two short sentences added to each 300-word note; 600 patients with 5 notes each."""
        notes = self.source.notes(600, 5, random)
        is_good = notes["patient"].to_numpy() % 2 == 0
        rows = []
        for told in NEWS:
            read = scored(notes["patient"], with_news(notes["text"], is_good, told, random))
            groups = compared(read, np.where(is_good, "good", "bad")).groups.set_index("group")
            good, bad = groups.loc["good"], groups.loc["bad"]
            apart = good["low"] > bad["high"]
            rows.append(
                {"news": told, "good": interval(good), "bad": interval(bad), "apart": apart}
            )
        return rows

    def age(self, random: np.random.Generator) -> list[dict]:
        """One group is older, and the news depends on age alone."""
        notes = self.source.notes(600, 2, random, words=100)
        patient = notes["patient"].to_numpy()
        rows = []
        for shape, chance in (
            ("a slope", lambda age: (95 - age) / 75),
            ("a step at 67", lambda age: age < 67),
        ):
            reports = []
            for _ in range(3 if self.quick else 100):
                is_older = random.permutation(600) % 2
                ward = np.where(is_older, "older", "younger")[patient]
                ages = random.normal(np.where(is_older, 70, 50), 13)
                age = ages.clip(20, 95).round()[patient]
                is_good = random.random(len(notes)) < chance(age)
                read = scored(patient, with_news(notes["text"], is_good, "plain", random))
                both = {"plain": compared(read, ward), "adjusted": compared(read, ward, age=age)}
                tests = {name: found.differences.iloc[0] for name, found in both.items()}
                reports.append(
                    {f"{name} difference": test["difference"] for name, test in tests.items()}
                    | {f"{name} reported %": 100 * test["differs"] for name, test in tests.items()}
                )
            rows.append({"age acts as": shape, **pd.DataFrame(reports).mean().round(3)})
        return rows

    def speed(self, random: np.random.Generator) -> list[dict]:
        """CPU seconds from text in memory to the table, for two groups of notes of 100 words."""
        notes = self.source.notes(100 if self.quick else 4000, 5, random, words=100)
        groups = pd.Categorical((notes["patient"] % 2).astype(str))
        read_pattern.cache_clear()
        marks = [time.process_time()]
        compared(scored(notes["patient"], notes["text"]), groups)
        marks.append(time.process_time())
        texts = paper.Texts(notes["text"], self.opinion)
        for name in groups.categories:
            chosen = [texts.notes[row] for row in np.flatnonzero(groups == name)]
            paper.scores_of(paper.train(chosen, texts.tokens, self.seed))
        marks.append(time.process_time())
        paper.run_recipe(notes.assign(group=groups), texts, self.seed, lambda _: None)
        marks.append(time.process_time())
        default, models, whole = np.diff(marks)
        return [
            {
                "notes": len(notes),
                "recipe": name,
                "seconds": round(spent, 1),
                "times the default": round(spent / default, 1),
            }
            for name, spent in (
                ("default", default),
                ("paper, scores alone", models),
                ("paper, whole", whole),
            )
        ]


PARTS = ("sentences", "splits", "paper_splits", "planted", "age", "speed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.data, arguments.quick, arguments.seed)
    for name in arguments.only:
        part = getattr(benchmark, name)
        rows = part(np.random.default_rng([arguments.seed, PARTS.index(name)]))
        print(f"\n{part.__doc__}\n{pd.DataFrame(rows).to_string(index=False)}", flush=True)


if __name__ == "__main__":
    main()
