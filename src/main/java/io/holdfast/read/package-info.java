/** One reader per format: bytes in, observations out. {@code Intake} lists the formats. */
package io.holdfast.read;
