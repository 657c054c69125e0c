/**
 * Takes a finished report, and returns a copy in which names, addresses and secrets are replaced by
 * stand-ins. It works after the rules are judged and before any format is written, so it changes no
 * verdict and serves every format. Start at {@link Redactor}.
 */
package io.holdfast.redact;
