package io.holdfast.cli;

import picocli.CommandLine.Option;
/** The user's own files of known causes. */
final class CausesOption {
 @Option(names = "--causes", paramLabel = "FILE", description = "Add the known causes and remedies in this file. Repeatable.") List<Path> files = new ArrayList<>();

 KnownCauses load() { return KnownCauses.with(files); }
}