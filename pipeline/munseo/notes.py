"""What a run points out to the user, in English and in Korean."""

from collections.abc import Iterable
from typing import NamedTuple

_NAMED = 8

_WORDING = {
    "skipped": (
        "Documents skipped ({count}): {names}. 1-extract/documents.csv gives each reason.",
        "건너뛴 문서 {count}건: {names}. 사유는 1-extract/documents.csv에 있습니다.",
    ),
    "partly_read": (
        "Documents with pages that gave little or no text ({count}): {names}. --ocr reads scanned pages.",
        "텍스트를 제대로 얻지 못한 쪽이 있는 문서 {count}건: {names}. 스캔한 쪽은 --ocr로 읽을 수 있습니다.",
    ),
    "duplicate_labels": (
        "The same text stands under different labels ({count}): {names}. Check which is right.",
        "같은 글이 서로 다른 분류에 들어 있습니다({count}건): {names}. 어느 쪽이 맞는지 확인하세요.",
    ),
    "repeated_rows": (
        "Rows that repeat another's text ({count}): {names}. They are kept, and share a fold with it.",
        "다른 행과 내용이 같은 행 {count}건: {names}. 그대로 두되 교차검증에서는 같은 겹에 넣습니다.",
    ),
    "test_repeats_training": (
        "Test rows that repeat a training text ({count}) are predicted but not scored: {names}.",
        "학습 자료와 내용이 같은 시험 행 {count}건은 예측만 하고 채점하지 않습니다: {names}.",
    ),
    "unmatched_rows": (
        "Rows of the label sheet that match no document ({count}): {names}.",
        "분류표에서 해당 문서를 찾지 못한 행 {count}건: {names}.",
    ),
    "unlabelled": (
        "Documents with no label ({count}): {names}. They are counted, but left out of weights and scores.",
        "분류가 없는 문서 {count}건: {names}. 빈도는 세지만 가중치와 평가에서는 뺍니다.",
    ),
    "not_analysed": (
        "Documents that the analyser failed on ({count}): {names}. See 2-analyze/skipped.csv.",
        "형태소 분석에 실패한 문서 {count}건: {names}. 2-analyze/skipped.csv를 보세요.",
    ),
    "unmatched_entries": (
        "List entries that never matched ({count}): {names}. The analyser may split them; add those to --nouns.",
        "한 번도 쓰이지 않은 목록 항목 {count}개: {names}. 분석기가 쪼개는 말이라면 --nouns에도 넣으세요.",
    ),
    "no_terms": (
        "Documents left with no terms ({count}): {names}. They stay, as rows of zeros.",
        "남은 단어가 없는 문서 {count}건: {names}. 0으로 채운 행으로 남겨 둡니다.",
    ),
    "needs_classes": (
        "Left out, because they need two or more classes: {names}. Use a sub-folder per class, or --labels.",
        "분류가 둘 이상 있어야 하므로 생략했습니다: {names}. 분류별 하위 폴더나 --labels를 쓰세요.",
    ),
    "named_class": (
        "A class is named in its own top keywords: {names}. The classifier may read the name and not the subject; "
        "consider --stopwords.",
        "분류의 이름이 그 분류의 상위 핵심어에 들어 있습니다: {names}. 분류기가 내용 대신 이름을 읽을 수 있으니 "
        "--stopwords로 빼는 것을 검토하세요.",
    ),
    "small_class": (
        "Classes with fewer documents than folds: {names}. Each document is still tested once a repeat, but their "
        "scores rest on very few.",
        "문서 수가 겹 수보다 적은 분류: {names}. 모든 문서를 반복마다 한 번씩 시험하지만 점수의 근거가 적습니다.",
    ),
    "unseen_class": (
        "Test labels that no training document has: {names}. Their documents count as wrong.",
        "학습 자료에 없는 시험 분류: {names}. 이 문서들은 오답으로 셉니다.",
    ),
    "unlabelled_test": (
        "Test documents with no label ({count}) are predicted but not scored: {names}.",
        "분류가 없는 시험 문서 {count}건은 예측만 하고 채점하지 않습니다: {names}.",
    ),
    "one_class_predicted": (
        "Models that gave every document the same class: {names}.",
        "모든 문서를 한 분류로 예측한 모형: {names}.",
    ),
    "never_predicted": (
        "Classes that a model never predicted in some repeat, where precision counts as 0: {names}.",
        "어떤 반복에서 한 번도 예측되지 않아 정밀도를 0으로 센 분류: {names}.",
    ),
    "published_protocol": (
        "Scores marked `published` fit weights and keywords on the test folds too, and so leak. "
        "Quote the `leak-free` ones.",
        "published로 표시한 점수는 시험 겹까지 써서 가중치와 핵심어를 정했으므로 정보가 샙니다. "
        "leak-free 점수를 인용하세요.",
    ),
    "standardised": (
        "Standardising columns cancels the global weights, so schemes differ only in local weight and keywords.",
        "열을 표준화하면 전역 가중치가 상쇄되므로, 방식 간 차이는 지역 가중치와 핵심어에서만 생깁니다.",
    ),
    "sweep": (
        "The best cell of a sweep was chosen on the folds that score it, so its score is too hopeful. "
        "The main tables use the first value of each of: {names}.",
        "탐색표의 최고 칸은 채점에 쓴 겹에서 고른 것이라 점수가 낙관적입니다. "
        "본 표에는 다음 설정의 첫 값을 썼습니다: {names}.",
    ),
}


class Note(NamedTuple):
    kind: str
    names: list[str]

    def text(self, language: str = "en") -> str:
        return _WORDING[self.kind][language == "ko"].format(count=f"{len(self.names):,}", names=listed(self.names))


def listed(names: list[str]) -> str:
    """The first few, for a message."""
    return ", ".join(names if len(names) <= _NAMED else [*names[:_NAMED], "…"])


def gather(rows: Iterable[Iterable[str]]) -> list[Note]:
    """Notes from rows of a kind and one name."""
    names: dict[str, list[str]] = {}
    for kind, name in rows:
        names.setdefault(kind, []).append(name)
    return [Note(kind, found) for kind, found in names.items()]
