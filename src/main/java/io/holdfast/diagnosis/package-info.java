/**
 * Takes a fault, and returns its plain meaning and the next step, from {@code
 * invariants/causes.yaml} and the user's own files. Start at {@link KnownCauses}.
 */
package io.holdfast.diagnosis;
