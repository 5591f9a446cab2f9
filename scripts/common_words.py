"""Rebuild prompts/*/common-words.txt and prompts/en/rarer-words.txt from public word lists.

    python scripts/common_words.py SCOWL_FOLDER EN_JSON_GZ JIEBA_DICT_TXT

SCOWL_FOLDER is /usr/share/dict/scowl from Debian's scowl package. en.json.gz is in the
pyspellchecker package, and dict.txt in the jieba package.
"""

import gzip
import json
import re
import sys
from pathlib import Path

PROMPTS = Path(__file__).parent.parent / "prompts"
# Chinese has no spaces, so only a list can tell a word from stray characters.
SIZES = {"en": 20_000, "zh-Hans": 40_000}
ENGLISH_CREDIT = """\
# Everyday English words, commonest first. Made by scripts/common_words.py.
# The words are from SCOWL, sizes 10 to 35. Copyright 2000-2011 by Kevin Atkinson. Permission to
# use, copy, modify, distribute and sell these word lists, the associated scripts, the output
# created from the scripts, and its documentation for any purpose is hereby granted without fee,
# provided that the above copyright notice appears in all copies and that both that copyright
# notice and this permission notice appear in supporting documentation. Kevin Atkinson makes no
# representations about the suitability of this array for any purpose. It is provided "as is"
# without express or implied warranty.
# The order is from pyspellchecker's counts of OpenSubtitles (Tyler Barrus, MIT licence).
"""
RARER_CREDIT = """\
# Further words and names that spelling help accepts, commonest first, in American and British
# spelling. Made by scripts/common_words.py from SCOWL, sizes 10 to 55. The notices at the top of
# common-words.txt apply.
"""
CHINESE_CREDIT = """\
# Everyday Chinese words, commonest first. Made by scripts/common_words.py.
# From jieba's dictionary, without most proper names. Copyright 2012-2017 Sun Junyi, MIT licence.
"""


def english(scowl: Path, counts: dict[str, int]) -> list[str]:
    """SCOWL lists proper names apart, so no surname gets in."""
    names = [f"{kind}-words.{size}" for kind in ("english", "american") for size in (10, 20, 35)]
    words = {word for name in names for word in (scowl / name).read_text("utf-8").split()}
    words = {word for word in words if re.fullmatch("[a-z]{2,}|a", word)}
    words.update((scowl / "english-contractions.10").read_text("utf-8").lower().split(), "i")
    return sorted(words & counts.keys(), key=lambda word: (-counts[word], word))


def rarer_english(scowl: Path, counts: dict[str, int], common: list[str]) -> list[str]:
    # Variants from size 20 up: those of size 10 are such as "nite".
    kinds = r"(english|american|british)-(words|upper|proper-names|contractions)\.[1-5]\d"
    kinds += r"|(british_)?variant_[12]-words\.[2-5]\d|british-abbreviations\.35"
    # Abbreviations only in capitals: "bldg" may be a misspelling, but not DNA.
    shape = {True: r"[A-Za-z]{2,}('(?!s$)[a-z]+)?", False: "[A-Z]{2,}"}
    words = {
        word
        for file in scowl.iterdir()
        if (whole := re.fullmatch(kinds, file.name)) or re.search(r"abbrev.*\.[1-5]\d", file.name)
        for word in file.read_text("utf-8").split()
        if re.fullmatch(shape[bool(whole)], word)
    }
    listed = set(common) | {word for word in words if word.islower()}
    rarer = {word for word in words if word.islower() or word.lower() not in listed} - set(common)
    return sorted(rarer, key=lambda word: (-counts.get(word.lower(), 0), word))


def chinese(dictionary: Path) -> list[str]:
    rows = (line.split() for line in dictionary.read_text(encoding="utf-8").splitlines())
    counts = {
        word: int(count)
        for word, count, kind in rows
        if re.fullmatch("[\u4e00-\u9fff]{1,4}", word) and not _is_name(kind, int(count))
    }
    ranked = sorted(counts, key=lambda word: -counts[word])
    # A character that is in no common word is rare, or is an encoding error in the source.
    in_words = set("".join(word for word in ranked[:20_000] if len(word) > 1))
    return [word for word in ranked if len(word) > 1 or word in in_words]


def _is_name(kind: str, count: int) -> bool:
    """People, organisations, and all but the best-known places."""
    return kind.startswith(("nr", "nt")) or (kind == "ns" and count < 2000)


def write(name: str, credit: str, words: list[str]) -> None:
    (PROMPTS / name).write_text(credit + "\n".join(words) + "\n", encoding="utf-8")


def main(scowl: Path, counts_file: Path, jieba: Path) -> None:
    counts = json.loads(gzip.decompress(counts_file.read_bytes()))
    common = english(scowl, counts)[: SIZES["en"]]
    write("en/common-words.txt", ENGLISH_CREDIT, common)
    write("en/rarer-words.txt", RARER_CREDIT, rarer_english(scowl, counts, common))
    write("zh-Hans/common-words.txt", CHINESE_CREDIT, chinese(jieba)[: SIZES["zh-Hans"]])


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
