/**
 * Reads text that people paste: tables, {@code oc describe}, cut YAML or JSON, events and log
 * lines, mixed with prompts and prose. Out come observations, and a record of each line that may be
 * evidence and was not understood. Start at {@link TextFormat}, then {@link Paste}.
 */
package io.holdfast.read.paste;
