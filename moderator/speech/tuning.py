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
    # How many hints are weighed, or words that resemble the wake word: the nearest in sound.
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

    # Vosk's search.

    # Paths followed at once. More are slower, and only worth it with no Whisper to correct them.
    vosk_paths: int = 400
    vosk_paths_alone: int = 2000
    # In a recording, a longer answer is left to the careful recogniser, which needs no help.
    long_answer_seconds: float = 1.0
    # Given to a text that begins with "um", which Vosk would rather write as "I'm".
    hesitation_nats: float = 2.5

    # Which frames hold a voice.

    # The voice detector's chance of speech at which a voice is there.
    voice_chance: float = 0.4
    # A voice must start this far above the room's quiet moments, or steady chatter would be one.
    above_room_db: float = 3
    # Once somebody speaks, a frame is theirs if it is this near their peak, or this far above the
    # room. Otherwise chatter would keep every guess open.
    near_peak_db: float = 11
    above_chatter_db: float = 7
    # A frame this far below the peak is the room ringing, however quiet the room.
    ringing_db: float = 34

    # When speech is over. Each is a length of silence.

    # Speech is recognised at this pause, and what is plainly complete is announced at once.
    # The silence inside a word, before a "p" or a "t", is shorter.
    pause_seconds: float = 0.22
    # The end of one word, or of a hint that begins a longer one.
    word_seconds: float = 0.38
    # The end of several words, since titles have pauses in them.
    words_seconds: float = 0.7
    # The end of "I put", "um" or a wake word alone, after which people stop to think.
    unfinished_seconds: float = 1.3
    # The end of a spelling, which has a pause after each letter.
    spelling_seconds: float = 1.7
    # An answer can be taken up again for this long, unless the game has moved on.
    resume_seconds: float = 1.0
    # Speech that lasts this long is taken for several words, whatever was recognised.
    several_words_seconds: float = 1.2
    # A word is plainly complete when every other sound is this much less likely.
    plain_lead_nats: float = 1.0
    # Going round, two stretches of speech are one answer when they are this much likelier so.
    join_nats: float = 1.4

    # Which part of the sound is the speaker's.

    # Kept before a voice, because the detector is late and misses a soft first sound.
    lead_seconds: float = 0.32
    # An answer may begin this long before its question has ended.
    early_seconds: float = 0.7
    # What remains after the moderator's voice is its echo if it is this short, and softer.
    echo_seconds: float = 0.29
    # Among other voices, sound this much softer than the speaker's vowels is somebody else's.
    softer_db: float = 6
    # So is what comes before this long a stretch with nothing louder.
    own_pause_seconds: float = 1.5
    # Voices this much softer than the speaker's are no trouble, and nothing is cut away.
    faint_db: float = 24
    # Going round, a voice under the moderator's is a player's if it is this near the last one's.
    # What the echo canceller leaves is softer.
    next_player_db: float = 8

    # Commands and replies.

    # No wake word is said in less, so most guesses need no search for one.
    shortest_command_seconds: float = 0.4
    # Longer speech is table talk, and no reply to a question.
    longest_reply_seconds: float = 4.0
    # How many times likelier than any one everyday word the wake word is, when Vosk searches.
    wake_word_odds: int = 600
    # A sound of which at most this share differs from the wake word's may be it, misheard.
    like_wake_word_share: float = 0.4
    # Within this share, what is no real word is the wake word. Whisper often misspells 主持人.
    misspelt_wake_word_share: float = 0.12
    # The share within which a sound may be a player's name.
    like_name_share: float = 0.35
    # The wake word must lead a real word that sounds like it, such as "motivator", by this much.
    # Standing in Whisper's prompt gives it most of that.
    wake_lead_nats: float = 4.0
    # The same, when Vosk did not hear the wake word in open vocabulary.
    doubted_wake_lead_nats: float = 7.0
    # It may trail any other reading by this much, since nonsense is nobody's table talk.
    wake_trail_nats: float = 4.0
    # Vosk's command needs no second pass when it is a hint, and leads every other by this much.
    quick_lead_nats: float = 2.5
    # Its words may differ from the hint's by this share of their sound: "pins down".
    plain_hint_share: float = 0.1
    # The others may differ from it by this share without being rivals, if no other hint is nearer.
    like_hint_share: float = 0.3
    # A command that moves the game must lead one that does not by this much.
    moving_lead_nats: float = 1.0
    # Given to a hint, or to a text with a player's name in it. Words said plainly lead by more.
    hint_nats: float = 2.5
    # Added as far as the best text falls short of certain, so that hints count for more in noise.
    unclear_hint_nats: float = 3.0
    # Nothing follows a wake word that stands last, so a reading below this score is Whisper
    # repeating its prompt over noise.
    garbled_nats: float = -4.0
    # A comma is hard to hear. The moderator is addressed if a reading this near the best says so.
    comma_nats: float = 1.0
    # A command or reply this far behind the best is not offered, since it might be obeyed.
    offered_nats: float = 3.0


TUNING = Tuning()
