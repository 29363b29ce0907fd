// The kinds of failure that the page treats differently. Any other Error has a message for the user, and may be retried.

/** The input is at fault, so trying again would not help. */
export class Refusal extends Error {}

/** The engine does not answer. */
export class Unreachable extends Error {}
