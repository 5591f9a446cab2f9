"""How often unrelated written guesses are flagged. benchmarks.hearing measures spoken ones.

python -m benchmarks.suggestions
"""

import random
import statistics

from moderator.language import language_named
from moderator.words.suggestions import is_near_miss
from moderator.words.word_data import common_words

PAIRS = 20_000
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


def main() -> None:
    english, chinese = language_named("en"), language_named("zh")
    pools = {
        "English, 1,000 commonest words": (english, list(common_words(english))[:1000]),
        "English, 10,000 commonest words": (english, list(common_words(english))[:10_000]),
        "English names": (english, [name.strip() for name in NAMES.split(",")]),
        "English titles": (english, [title.strip() for title in TITLES.split(",")]),
        "Chinese, 5,000 commonest words": (chinese, list(common_words(chinese))[:5000]),
    }
    for label, (language, pool) in pools.items():
        rng = random.Random(1)
        pairs = {(rng.choice(pool), rng.choice(pool)) for _ in range(PAIRS)}
        flags = [is_near_miss(one, other, (), language) for one, other in pairs if one != other]
        print(f"{label}: {statistics.mean(flags):.2%} of {len(flags):,} pairs flagged")


if __name__ == "__main__":
    main()
