/**
 * Reads JSON, YAML and the JSON in HTML charts, and passes each item to the reader of intervals,
 * objects or alerts, which makes the observations. Start at {@link Documents}.
 */
package io.holdfast.read.documents;
