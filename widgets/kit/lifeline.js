// For a page whose work is on the server: says that this device is there, and rejoins by itself.

const BEAT = 4000; // ms
const RETRY = 1500;
const MAX_UNANSWERED = 6; // beats, as a sleeping phone's line can die with no word

export class Lifeline {
  /** @param {(message: object) => void} post */
  constructor(post) {
    this.post = post;
    this.unanswered = 0;
    this.broken = false;
    this.mending = false;
    /** @type {ReturnType<typeof setInterval> | undefined} */
    this.timer = undefined;
    this.onSight = () => (document.hidden ? this.say(false) : this.beat());
  }

  /** @param {boolean} wanted */
  hold(wanted) {
    if (wanted === (this.timer !== undefined)) return;
    clearInterval(this.timer);
    this.timer = wanted ? setInterval(() => this.beat(), BEAT) : undefined;
    if (wanted) document.addEventListener("visibilitychange", this.onSight);
    else document.removeEventListener("visibilitychange", this.onSight);
  }

  beat() {
    if (document.hidden) return;
    this.broken ||= ++this.unanswered > MAX_UNANSWERED;
    if (this.broken) this.mend();
    else this.say(true);
  }

  /** @param {boolean} there */
  say(there) {
    if (!this.broken) this.post({ action: "beat", there });
  }

  answered() {
    this.unanswered = 0;
  }

  /** Frames may be missed even if the line comes back, so only a reload is sure. */
  broke() {
    this.broken = true;
    this.mend();
  }

  /** Reloads once the server answers. Any sooner would leave the browser's own error page. */
  async mend() {
    if (this.mending) return;
    this.mending = true;
    while (this.timer !== undefined && !document.hidden) {
      await new Promise((go) => setTimeout(go, RETRY));
      const reached = await fetch("/alive", { cache: "no-store" }).catch(() => undefined);
      if (reached?.ok) return location.reload();
    }
    this.mending = false;
  }
}
