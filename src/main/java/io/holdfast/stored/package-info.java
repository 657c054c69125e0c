/**
 * The formats that users keep on disk and that every later release must open. {@link TimelineCodec}
 * converts evidence to and from JSON, and {@link RunResultCodec} the results of a fleet.
 */
package io.holdfast.stored;
