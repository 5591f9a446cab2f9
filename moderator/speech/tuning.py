"""Every tuned number of listening, so that a benchmark can vary each one.

A score is the natural logarithm of a chance, so its unit is the nat: 0.7 nats doubles a chance.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # Whisper's search.

    # One frame in so many is kept of the silence that pads a sound to 30 s, if the model copes.
    silence_stride: int = 15
    # A sound's loud part is what lies within this of its peak, which leaves out others' talk.
    loud_db: float = 9
    # A sound whose loud part is shorter than this is one word, and gets the prompt for words.
    brief_seconds: float = 0.85
    # Transcripts followed at once. Each costs time at every token, so sentences get fewer.
    word_beams: int = 8
    sentence_beams: int = 6
    command_beams: int = 3
    second_beams: int = 4
    # A transcript this far behind the best is dropped: it would not be among the five shown.
    beam_reach_nats: float = 5.5
    # The same for a command or a second reading, where only the best few matter.
    short_reach_nats: float = 4.0
    # The candidates' words that are weighed, in all: many single words, or a few sentences.
    candidate_words: int = 10
    # The hints that are weighed: those nearest in sound to what was heard.
    hints_weighed: int = 6
    # A candidate with this score is likelier than all other texts together, so the search ends.
    settled_nats: float = -0.5
    # A word that scores less is read again, cropped and faster, which brings other mistakes.
    unclear_nats: float = -0.9
    second_speed: float = 1.09
    # The crop keeps what is within this of the peak, and room for the soft sounds on each side.
    loudest_db: float = 6
    crop_before_seconds: float = 0.26
    crop_after_seconds: float = 0.38
    # What a word gains by standing in Whisper's prompt, and so must give back.
    prompted_nats: float = 2.5
    # Whisper often doubts that a short word is speech, yet reads it well. Laughter it never reads
    # well. So above this chance of no speech, the best text needs the score that follows.
    doubted_speech_chance: float = 0.35
    doubted_speech_nats: float = -2.4
    unlikely_speech_chance: float = 0.65
    unlikely_speech_nats: float = -1.0
    # The score that is enough at any chance, when an earlier recogniser heard the same.
    agreed_speech_nats: float = -3.3

    # Ranking.

    # What the last recogniser's scores are multiplied by. Whisper is surer than it should be.
    last_weight: float = 0.8
    # The same for an earlier recogniser's, and the score that it gives a text that it never had.
    earlier_weight: float = 0.25
    unheard_nats: float = -6.0
    # In Mandarin, Whisper hears syllables better than it chooses characters. So a text's own score
    # has this weight only, beside the pooled score of all texts with its syllables.
    character_weight: float = 0.3
    # What a text counts less in that pool for each tone that differs.
    tone_nats: float = 1.0
    # Taken from a text that repeats itself, as the smaller Whispers are apt to.
    repetition_nats: float = 8.0
    # When the best sound has less of the whole chance than this, the speaker is asked once more.
    sure_chance: float = 0.35


TUNING = Tuning()
