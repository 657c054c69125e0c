/**
 * Takes a recording and returns an {@link Explanation} of its last upgrade: what it waits on, since
 * when, and why. Start at {@link Explainer}.
 */
package io.holdfast.explain;
