/** A recording in, the story of its upgrade out: what it waits on, since when, and why. */
package io.holdfast.explain;
