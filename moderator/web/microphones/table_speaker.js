// The moderator's voice on a table's tablet: numbered clips, played end to end.

export class TableSpeaker {
  constructor(context) {
    this.context = context;
    this.playing = new Map();
    this.session = "";
    this.received = this.played = this.endsAt = 0;
  }

  // What the laptop needs to know, so as not to hear this voice.
  get progress() {
    return { session: this.session, received: this.received, played: this.played };
  }

  obey({ session, rate, hushed = 0, clips = [] }) {
    if (session !== this.session) {
      this.hush(Infinity);
      this.session = session;
      this.received = this.played = 0;
    }
    this.hush(hushed);
    for (const [number, encoded] of clips) this.play(number, encoded, rate);
  }

  hush(upTo) {
    for (const [number, node] of this.playing) {
      if (number > upTo) continue;
      node.onended = null;
      node.stop();
      this.playing.delete(number);
    }
    if (!this.playing.size) this.endsAt = 0;
  }

  play(number, encoded, rate) {
    const { context, session } = this;
    const samples = new Int16Array(Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)).buffer);
    const node = context.createBufferSource();
    node.buffer = context.createBuffer(1, samples.length, rate);
    node.buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
    node.connect(context.destination);
    node.onended = () => {
      this.playing.delete(number);
      // A wireless speaker is still playing it.
      const heard = () => session === this.session && (this.played = number);
      setTimeout(heard, 1000 * (context.outputLatency ?? 0));
    };
    const startsAt = Math.max(this.endsAt, context.currentTime);
    node.start(startsAt);
    this.endsAt = startsAt + node.buffer.duration;
    this.playing.set(number, node);
    this.received = number;
  }
}
