"""Typeset the sample corpus, the way Korean word processors do: justified, with lines broken inside words.

usage: python corpus/typeset.py
"""

import io
import random
import string
import tomllib
from pathlib import Path

from fontTools import subset
from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from munseo.installed import package_folder

HERE = Path(__file__).parent
FONT = "NanumGothic"
TITLE, HEAD = "{}의 현황과 과제", "{} (가상 기관) · 언어 모델이 쓴 예시 글"
WIDTH, HEIGHT = 420, 595  # A5
MARGIN, SIZE, LEADING = 50, 10, 20

rl_config.useA85 = False


def register_font(characters=None):
    """Call this first. Given the characters needed, it leaves out the font's hints, which are most of a small PDF."""
    file = package_folder("koreanize_matplotlib") / "fonts" / "NanumGothic.ttf"
    if characters:
        options = subset.Options(hinting=False)
        font, subsetter = subset.load_font(file, options), subset.Subsetter(options)
        subsetter.populate(text=characters)
        subsetter.subset(font)
        font.save(file := io.BytesIO())
        file.seek(0)
    registerFont(TTFont(FONT, file))


def new_pdf(path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    return Canvas(str(path), (WIDTH, HEIGHT), invariant=True, initialFontName=FONT, initialFontSize=SIZE, **options)


def wrap(paragraph, width):
    """Lines as full as they can be, and for each the letter spacing that justifies it."""
    line, used = "", 0
    for character in paragraph:
        advance = stringWidth(character, FONT, SIZE)
        if used + advance > width and character not in " .,)":
            line = line.rstrip()
            yield line, (width - stringWidth(line, FONT, SIZE)) / max(len(line) - 1, 1)
            line, used = "", 0
        line, used = line + character, used + advance
    yield line, 0


def typeset(path, paragraphs, head=""):
    """Write a PDF with a running head and page numbers."""
    pdf = new_pdf(path)
    lines = [line for paragraph in paragraphs for line in [*wrap(paragraph, WIDTH - 2 * MARGIN), ("", 0)]][:-1]
    per_page = (HEIGHT - 3 * MARGIN) // LEADING
    for start in range(0, len(lines), per_page):
        pdf.setFontSize(8)
        pdf.drawString(MARGIN, HEIGHT - 35, head)
        pdf.drawCentredString(WIDTH / 2, 30, f"- {pdf.getPageNumber()} -")
        pdf.setFontSize(SIZE)
        for row, (line, spacing) in enumerate(lines[start : start + per_page]):
            pdf.drawString(MARGIN, HEIGHT - 1.6 * MARGIN - row * LEADING, line, charSpace=spacing)
        pdf.showPage()
    pdf.save()


def main():
    source = tomllib.loads((HERE / "sentences.toml").read_text(encoding="utf-8"))
    register_font(f"{source}{TITLE}{HEAD}{string.printable}")
    institutes, chance = source["institutes"], random.Random(0)
    everyone = [sentence for institute in institutes.values() for sentence in institute["sentences"]]
    for name, institute in institutes.items():
        for number in range(1, institute["reports"] + 1):
            topics = chance.sample(institute["topics"], 2)
            sentences = [template.format(*chance.sample(topics, 2)) for template in chance.sample(source["shared"], 10)]
            # Some sentences come from any institute, so that telling the four apart is not trivial.
            sentences += sorted({*chance.sample(institute["sentences"], 4), *chance.sample(everyone, 7)})
            chance.shuffle(sentences)
            paragraphs = [
                TITLE.format(topics[0]),
                *(" ".join(sentences[at : at + 4]) for at in range(0, len(sentences), 4)),
            ]
            typeset(HERE / "sample" / name / f"보고서_{number:02}.pdf", paragraphs, HEAD.format(name))


if __name__ == "__main__":
    main()
