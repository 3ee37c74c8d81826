"""Every occurrence of a term, in its sentence."""

from collections.abc import Iterator
from pathlib import Path

from munseo.analyze import term_of
from munseo.analyze.sentences import sentences
from munseo.errors import MunseoError
from munseo.explore.concordance import Hit, hits, pattern
from munseo.inputs.wordlists import read_synonyms
from munseo.stages import STAGES, runner, stored, upstream
from munseo.stages.context import Context
from munseo.text import PAGE_BREAK, tidy


def kwic(typed: str, out: Path, label: str | None = None) -> list[Hit]:
    """The occurrences by class, synonyms included. What the analyser never gave as a noun is sought as plain text."""
    term = term_of(tidy(typed))
    if not term.strip("_"):
        raise MunseoError("Give a term to look for.")
    with runner.opened(out) as context:
        runner.require_current(upstream(STAGES["filter"]), context)
        labels = stored.labels(context)
        if label is not None:
            if (label := tidy(label)) not in labels.values():
                classes = ", ".join(sorted({*labels.values()} - {""})) or "none"
                raise MunseoError(f"{out} has no class {label}. Its classes are {classes}.")
            labels = {name: found for name, found in labels.items() if found == label}
        forms = {
            term,
            *(variant for variant, merged in read_synonyms(context.settings.synonyms).items() if merged == term),
        }
        wanted = pattern(forms)
        found = [
            hit
            for name, page, sentence, nouns in stored.sentences(
                context, lambda name, nouns: name in labels and not forms.isdisjoint(nouns.split())
            )
            for hit in hits(labels[name], name, page, sentence, wanted, sum(noun in forms for noun in nouns.split()))
        ]
        return sorted(found or _as_plain_text(term, labels, context), key=lambda hit: hit.label)


def _as_plain_text(term: str, labels: dict[str, str], context: Context) -> Iterator[Hit]:
    wanted = pattern([term])
    for name, text in stored.texts(context):
        if name in labels and wanted.search(text):
            page, counted = 1, 0
            for start, end in sentences(text):
                if times := len(wanted.findall(text, start, end)):
                    page, counted = page + text.count(PAGE_BREAK, counted, start), start
                    yield from hits(labels[name], name, page, text[start:end], wanted, times)
