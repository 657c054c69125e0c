/**
 * Parses text into JSON and YAML nodes, times, object names and conditions, whichever format
 * contains them. Start at {@link Parsers} and {@link DocumentNode}.
 */
package io.holdfast.read.syntax;
