package io.holdfast.stored;

/** The fixed names in saved timelines, in JSON and in CSV. Users' files hold them: change none. */
public final class StoredNames {
  /** The version of the JSON reports and of saved timelines. */
  public static final int SCHEMA_VERSION = 1;

  /** The field of the JSON that holds the evidence. */
  public static final String EVIDENCE_FIELD = "dossier";

  /** The subject of the CSV rows about the recording as a whole, and some of their signals. */
  public static final String RECORDING = "(recording)";

  public static final String FACT = "fact.";
  public static final String INSTALL = "install";
  public static final String ROWS = "rows";
  public static final String MISSING = "missing";

  /** Signals of any subject: when it existed, and the value of conditions that have no row. */
  public static final String EXISTS = "exists";

  public static final String OTHERS = "otherConditions";

  private StoredNames() {}
}
