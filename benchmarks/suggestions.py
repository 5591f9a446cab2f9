"""How often right guesses are flagged, how often unrelated ones are, and how long that takes.

    python benchmarks/suggestions.py [TRANSCRIPTS.jsonl]

Each line of the file is {"set", "language", "truth", "text", "alternatives", "others"}: what was
said, and what the recognisers made of it. Without a file, only written pairs are measured.
"""

import json
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from moderator.games.text import equal
from moderator.language import Language, language
from moderator.words.lore import common_words
from moderator.words.suggestions import is_near_miss, warm_up

PAIRS = 20_000
ANSWERS_A_CLIP = 60
# Model-written.
NAMES = """Abraham Lincoln, Marie Curie, Albert Einstein, Cleopatra, Napoleon, Mozart, Beyoncé,
Serena Williams, Nelson Mandela, Frida Kahlo, Pelé, Shakespeare, Jane Austen, Bruce Lee, Gandhi,
Joan of Arc, Henry VIII, Dr. Seuss, Taylor Swift, Elvis Presley, Sherlock Holmes, Pikachu, Gandalf,
Batman, Cinderella, Dracula, Robin Hood, Mickey Mouse, R2-D2, Hermione Granger, Paris, Tokyo, Peru,
New York City, Mt. Everest, Timbuktu, Kenya, São Paulo, St. Louis, Sydney, Iceland, Cairo, the Nile,
Grand Canyon, Reykjavik, Oslo, Mumbai, Texas, NASA, FBI, IKEA, Lego, Nintendo, Coca-Cola, AT&T"""
TITLES = """The Lion King, Star Wars, Gone with the Wind, Jaws, Toy Story 3, The Wizard of Oz, 1984,
Pride and Prejudice, The Lord of the Rings, Moby Dick, War and Peace, Frozen, Back to the Future,
It's a Wonderful Life, I Am Legend, The Who, Hey Jude, Let It Be, Bohemian Rhapsody, Catch-22,
Romeo and Juliet, The Cat in the Hat, Jurassic Park, The Sound of Music, Rocky II, Swan Lake, Up,
Game of Thrones, The Simpsons, Finding Nemo, To Kill a Mockingbird, The Great Gatsby, Mona Lisa,
Singin' in the Rain, Alice in Wonderland, Apollo 13, The Matrix, Ghostbusters, Twelfth Night,
Beauty and the Beast, A Christmas Carol, The Hunger Games, Top Gun, Casablanca, Sesame Street"""


def written_pairs() -> None:
    english, chinese = language("en"), language("zh")
    pools = {
        "English, 1,000 commonest words": (english, list(common_words(english))[:1000]),
        "English, 10,000 commonest words": (english, list(common_words(english))[:10_000]),
        "English names": (english, [name.strip() for name in NAMES.split(",")]),
        "English titles": (english, [title.strip() for title in TITLES.split(",")]),
        "Chinese, 5,000 commonest words": (chinese, list(common_words(chinese))[:5000]),
    }
    for label, (tongue, pool) in pools.items():
        rng = random.Random(1)
        pairs = {(rng.choice(pool), rng.choice(pool)) for _ in range(PAIRS)}
        flags = [is_near_miss(one, other, (), tongue) for one, other in pairs if one != other]
        print(f"{label}: {statistics.mean(flags):.2%} of {len(flags):,} pairs flagged")


def transcripts(clips: Sequence[dict[str, Any]], tongue: Language) -> str:
    """Each clip is tried against what was said, and against what other clips say."""
    rng = random.Random(1)
    truths = sorted({clip["truth"] for clip in clips})
    caught, false, seconds = [], [], []
    for clip in clips:
        guess, offered = clip["text"], [*clip["alternatives"], *clip["others"]]
        start = time.process_time()
        flagged = is_near_miss(clip["truth"], guess, offered, tongue)
        seconds.append(time.process_time() - start)
        caught.append(flagged or equal(clip["truth"], guess))
        answers = rng.sample(truths, min(ANSWERS_A_CLIP, len(truths)))
        false += [is_near_miss(a, guess, offered, tongue) for a in answers if a != clip["truth"]]
    return (
        f"{statistics.mean(caught):.1%} of {len(caught)} right guesses exact or flagged, "
        f"{statistics.mean(false):.2%} of {len(false):,} unrelated flagged, "
        f"{statistics.mean(seconds) * 1000:.2f} ms a guess"
    )


def main(files: Sequence[str]) -> None:
    for code in ("en", "zh"):
        warm_up(language(code))
    written_pairs()
    sets = defaultdict(list)
    for file in files:
        for line in Path(file).read_text(encoding="utf-8").splitlines():
            clip = json.loads(line)
            sets[clip["set"], clip["language"]].append(clip)
    for (name, code), clips in sets.items():
        print(f"{name}: {transcripts(clips, language(code))}")


if __name__ == "__main__":
    main(sys.argv[1:])
