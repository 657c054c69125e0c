/** A recording in; a changed recording, and an answer for each episode, out. */
package io.holdfast.replay;
