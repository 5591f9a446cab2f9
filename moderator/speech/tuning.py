"""The tuned numbers of recognising and deciding, together so that a benchmark can vary each.

A score is the natural logarithm of a chance, so its unit is the nat: 0.7 nats doubles a chance.
"""

# Whisper's search.

# One frame in so many is kept of the silence that pads a sound to 30 s, if the model copes.
SILENCE_STRIDE = 15
# A sound's loud part is what lies within this of its peak, which leaves out others' talk.
LOUD_DB = 9.0
# A sound whose loud part is shorter than this is one word, and gets the prompt for words.
BRIEF_SECONDS = 0.85
# Transcripts followed at once. Each costs time at every token, so sentences get fewer.
WORD_BEAMS = 8
SENTENCE_BEAMS = 6
COMMAND_BEAMS = 3
SECOND_BEAMS = 4
# A transcript this far behind the best is dropped: it would not be among the five shown.
BEAM_REACH_NATS = 5.5
# The same for a command or a second reading, where only the best few matter.
SHORT_REACH_NATS = 4.0
# The candidates' words that are weighed, in all: many single words, or a few sentences.
CANDIDATE_WORDS = 10
# How many hints are weighed, or words that resemble the wake word: the nearest in sound.
HINTS_WEIGHED = 6
# A candidate with this score is likelier than all other texts together, so the search ends.
SETTLED_NATS = -0.5
# A word that scores less is read again, cropped and faster, which brings other mistakes.
UNCLEAR_NATS = -0.9
SECOND_SPEED = 1.09
# The crop keeps what is within this of the peak, and room for the soft sounds on each side.
LOUDEST_DB = 6.0
CROP_BEFORE_SECONDS = 0.26
CROP_AFTER_SECONDS = 0.38
# What a word gains by standing in Whisper's prompt, and so must give back.
PROMPTED_NATS = 2.5
# Whisper often doubts that a short word is speech, yet reads it well. Laughter it never reads
# well. So above this chance of no speech, the best text needs the score that follows.
DOUBTED_SPEECH_CHANCE = 0.35
DOUBTED_SPEECH_NATS = -2.4
UNLIKELY_SPEECH_CHANCE = 0.65
UNLIKELY_SPEECH_NATS = -1.0
# The score that is enough at any chance, when an earlier recogniser heard the same.
AGREED_SPEECH_NATS = -3.3

# Ranking.

# What the last recogniser's scores are multiplied by. Whisper is surer than it should be.
LAST_WEIGHT = 0.8
# The same for an earlier recogniser's, and the score that it gives a text that it never had.
EARLIER_WEIGHT = 0.25
UNHEARD_NATS = -6.0
# In Mandarin, Whisper hears syllables better than it chooses characters. So a text's own score
# has this weight only, beside the pooled score of all texts with its syllables.
CHARACTER_WEIGHT = 0.3
# What a text counts less in that pool for each tone that differs.
TONE_NATS = 1.0
# Taken from a text that repeats itself, as the smaller Whispers are apt to.
REPETITION_NATS = 8.0

# Vosk's search.

# Paths followed at once. More are slower, and only worth it with no Whisper to correct them.
VOSK_PATHS = 400
VOSK_PATHS_ALONE = 2000
# In a recording, a longer answer is left to the careful recogniser, which needs no help.
LONG_ANSWER_SECONDS = 1.0
# Given to a text that begins with "um", which Vosk would rather write as "I'm".
HESITATION_NATS = 2.5

# Which frames hold a voice.

# The voice detector's chance of speech at which a voice is there.
VOICE_CHANCE = 0.4
# A voice must start this far above the room's quiet moments, or steady chatter would be one.
ABOVE_ROOM_DB = 3.0
# Once somebody speaks, a frame is theirs if it is this near their peak, or this far above the
# room. Otherwise chatter would keep every guess open.
NEAR_PEAK_DB = 11.0
ABOVE_CHATTER_DB = 7.0
# A frame this far below the peak is the room ringing, however quiet the room.
RINGING_DB = 34.0

# When speech is over. Each is a length of silence.

# Speech is recognised at this pause, and what is plainly complete is announced at once.
# The silence inside a word, before a "p" or a "t", is shorter.
PAUSE_SECONDS = 0.22
# The end of one word, or of a hint that begins a longer one.
WORD_SECONDS = 0.38
# The end of several words, since titles have pauses in them.
WORDS_SECONDS = 0.7
# The end of "I put", "um" or a wake word alone, after which people stop to think.
UNFINISHED_SECONDS = 1.3
# The end of a spelling, which has a pause after each letter.
SPELLING_SECONDS = 1.7
# An answer can be taken up again for this long, unless the game has moved on.
RESUME_SECONDS = 1.0
# Speech that lasts this long is taken for several words, whatever was recognised.
SEVERAL_WORDS_SECONDS = 1.2
# A word is plainly complete when every other sound is this much less likely.
PLAIN_LEAD_NATS = 1.0
# Going round, two stretches of speech are one answer when they are this much likelier so.
JOIN_NATS = 1.4

# Which part of the sound is the speaker's.

# Kept before a voice, because the detector is late and misses a soft first sound.
LEAD_SECONDS = 0.32
# An answer may begin this long before its question has ended.
EARLY_SECONDS = 0.7
# What remains after the moderator's voice is its echo if it is this short, and softer.
ECHO_SECONDS = 0.29
# Among other voices, sound this much softer than the speaker's vowels is somebody else's.
SOFTER_DB = 6.0
# So is what comes before this long a stretch with nothing louder.
OWN_PAUSE_SECONDS = 1.5
# Voices this much softer than the speaker's are no trouble, and nothing is cut away.
FAINT_DB = 24.0
# Going round, a voice under the moderator's is a player's if it is this near the last one's.
# What the echo canceller leaves is softer.
NEXT_PLAYER_DB = 8.0

# Commands and replies.

# No wake word is said in less, so most guesses need no search for one.
SHORTEST_COMMAND_SECONDS = 0.4
# Longer speech is table talk, and no reply to a question.
LONGEST_REPLY_SECONDS = 4.0
# How many times likelier than any one everyday word the wake word is, when Vosk searches.
WAKE_WORD_ODDS = 600
# A sound of which at most this share differs from the wake word's may be it, misheard.
LIKE_WAKE_WORD_SHARE = 0.4
# Within this share, what is no real word is the wake word. Whisper often misspells 主持人.
MISSPELT_WAKE_WORD_SHARE = 0.12
# The same, before words that sound like a Chinese command.
ACCENTED_WAKE_WORD_SHARE = 0.3
# Chinese characters stand for the command from whose sound at most this share of theirs differs.
CLEAR_WORDING_SHARE = 0.1
# This is added as the score falls to the one that follows, as it does in a regional accent.
ACCENTED_WORDING_SHARE = 0.15
ACCENTED_NATS = -6.0
# The share within which a sound may be a player's name.
LIKE_NAME_SHARE = 0.35
# The wake word must lead a real word that sounds like it, such as "motivator", by this much.
# Standing in Whisper's prompt gives it most of that.
WAKE_LEAD_NATS = 4.0
# The same, when Vosk did not hear the wake word in open vocabulary.
DOUBTED_WAKE_LEAD_NATS = 7.0
# It may trail any other reading by this much, since nonsense is nobody's table talk.
WAKE_TRAIL_NATS = 4.0
# Vosk's command needs no second pass when it is a hint, and leads every other by this much.
QUICK_LEAD_NATS = 2.5
# Its words may differ from the hint's by this share of their sound: "pins down".
PLAIN_HINT_SHARE = 0.1
# The others may differ from it by this share without being rivals, if no other hint is nearer.
LIKE_HINT_SHARE = 0.3
# A command that moves the game must lead one that does not by this much.
MOVING_LEAD_NATS = 1.0
# Given to a hint, or to a text with a player's name in it. Words said plainly lead by more.
HINT_NATS = 2.5
# Added as far as the best text falls short of certain, so that hints count for more in noise.
UNCLEAR_HINT_NATS = 3.0
# Nothing follows a wake word that stands last, so a reading below this score is Whisper
# repeating its prompt over noise.
GARBLED_NATS = -4.0
# A reading that goes on where the best one stops is searched for a wake word if it is this near.
SECOND_SENTENCE_NATS = 2.0
# A comma is hard to hear. The moderator is addressed if a reading this near the best says so.
COMMA_NATS = 1.0
# A command or reply this far behind the best is not offered, since it might be obeyed.
OFFERED_NATS = 3.0
