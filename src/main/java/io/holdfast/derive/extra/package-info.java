/**
 * Turns occurrences into the histories of alerts, backends, repeated events, static pods and
 * containers. They change nothing in the other subjects. Start at {@link ExtraHistories}.
 */
package io.holdfast.derive.extra;
