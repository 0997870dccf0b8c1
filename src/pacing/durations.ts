/** Every length of time that pacing uses, in milliseconds.  docs/waiting.md and docs/pty.md quote a few. */
export const DURATIONS = {
  // A program that can be watched.

  /** How long a program may stay busy before it is taken never to rest. Half the deadline, if less. */
  busy: 2000,
  /** A program that sleeps this long with input unread is not reading, so keys are typed ahead. */
  notReading: 250,
  /** How long an input waits for a busy program to print, so that the spec sees its first answer. */
  firstOutput: 100,
  /** Node's readline and tmux hold Escape for 500 ms, and few repaints are put off for longer. */
  shortTimer: 550,
  /** ncurses and vim hold Escape for a second. A longer timer is an idle program's. */
  slowTimer: 1050,
  /** Covers a timer that fires a little late. */
  lateness: 50,
  /** Ink's Escape timer takes 20 ms. In memory a longer one is for a second press. */
  escapeTimerInMemory: 200,
  /** How long a spinner, or any chain of short timers, is followed. More would slow each animation. */
  restless: 1500,
  /** Longer than a spinner's frame, so an answer with this much silence after it was not one. */
  silenceAfterEscape: 150,

  // Relays, and threads that poll.

  /** tmux takes keys that come within a millisecond for a paste, and skips its bindings. */
  relayKeyGap: 2,
  /** Between two terminals, bytes pass through a kernel thread while both programs sleep. */
  relayTransit: 20,
  /** A timer this short is a throttle or a poll, by which the program puts off its own answer. */
  throttle: 50,

  // A program that cannot be watched, and is paced by its output.

  /** How long one that has printed nothing is taken to be starting. */
  start: 1000,
  /** How long a key waits for its answer. A slower key handler may get two keys in one read. */
  answer: 500,
  /** The same after a key that got no answer, since each key of a password costs this much. */
  answerAfterSilence: 200,
  /** The same for what programs often ignore, and for what only the kernel reads. */
  answerToReport: 50,
  /** The pause that ends an answer. Less would split a paint when the machine is busy. */
  endOfAnswer: 20,
  /** Output that goes on this long with no such pause is a flood, whose end is not waited for. */
  longestAnswer: 250,
  /** The pause after a key whose answer cannot be told from the frames of an animation. */
  animatedAnswer: 100,
  /** The silence after which it counts as idle. */
  silence: 400,
  /** It may have read an input this much later than it was sent. */
  unseenRead: 150,
  /** Output this long after any input and any other output was not asked for. */
  unprompted: 30,
  /** Two such outputs within this time are an animation. */
  animation: 1500,

  // The screen.

  /** Longer than the frame of a program that paints 30 times a second. */
  still: 50,
  /** In memory, where timers are seen exactly, this only lets a timer of no length run. */
  stillInMemory: 2,
  /** Longer than the usual debounce of a repaint, for a screen that is about to be stored. */
  stillToStore: 300,
  /** How long an old line must stand before haruna's `wait` takes it, where programs leave theirs. */
  oldLine: 1000,
  /** How long a frame is given to be painted, between the keys of a demo and for a mere look. */
  frame: 100,

  // The `session` command, which tells a program that waits for a key from one that is at work.

  /** A program that sleeps on something other than its terminal gets this long to come back. */
  asleepElsewhere: 500,
  /** One that computes gets longer, since on a loaded machine even a start takes seconds. */
  computing: 3000,
  /** How long a command must wait for input before `run` leaves it to the caller. */
  asking: 150,

  // The pacer itself.

  /** The longest sleep between two samples of what has no event. */
  poll: 10,
  /** A longer gap between samples says nothing of the program, since nobody was looking. */
  sampleGap: 100,
  /** A step that was held up for this long says why in the trace. */
  worthTelling: 100,
} as const;
