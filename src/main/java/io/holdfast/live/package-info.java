/**
 * Lists and watches a cluster through its API server, and writes the lines that {@code read.watch}
 * reads. It sends only GET requests. Start at {@link Recorder}.
 */
package io.holdfast.live;
