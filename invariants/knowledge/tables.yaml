# How to read the tables that `oc get` prints for the kinds in kinds.yaml. This is not a rule file.
# A kind needs entries here only if its pasted tables are to be read.

# The first entry whose column is in a table's heading decides the kind. If the entry has withAnyOf,
# the heading must have one of those columns too, or else the table is not read.
headings:
- {column: UPDATING, kind: MachineConfigPool, withAnyOf: [PROGRESSING, UPDATED]}
- {column: DISPLAY, kind: ClusterServiceVersion}
- {column: INSTALLED BUNDLE, kind: ClusterExtension, withAnyOf: [PROGRESSING, UPDATED]}
- {column: STATUS, kind: ClusterVersion, withAnyOf: [PROGRESSING, UPDATED]}
- {column: FAILING, kind: ClusterOperator, withAnyOf: [AVAILABLE, PROGRESSING, UPDATED]}
- {column: DEGRADED, kind: ClusterOperator, withAnyOf: [AVAILABLE, PROGRESSING, UPDATED]}

# The first layout that fits reads a row. Runs of spaces in the row count as one space.
#
#   columns    the columns after NAME
#   cells      a regular expression for the row after its name, with one group for each column
#   ifName     with no heading of its kind, the row is of this kind only if its name matches this
#   ifCells    and the rest of the row matches this
#   ifCommand  whether a command that asks for this kind is enough in place of those two
#
# The expressions may use {status}, {age}, {phase} and {csvName}, none of which captures a group.
rows:
- kind: MachineConfigPool
  columns: [CONFIG, UPDATED, UPDATING, DEGRADED, MACHINECOUNT, READYMACHINECOUNT, UPDATEDMACHINECOUNT,
    DEGRADEDMACHINECOUNT]
  cells: '(?:(\S++) )?({status}) ({status}) ({status})(?: (\d++) (\d++) (\d++) (\d++)(?: \S++)?)?'
  ifCells: 'rendered-(?s:.*)|.*(?: \d++){4}(?: \S++)?'
- kind: ClusterOperator
  columns: [VERSION, AVAILABLE, PROGRESSING, DEGRADED, SINCE, MESSAGE]
  cells: '(?:(v?\d\S*+|<none>) )?({status}) ({status}) ({status})(?: ({age}|<unknown>|<invalid>)(?: (.*+))?)?'
  ifName: '(?!version$).*'
- kind: ClusterVersion
  columns: [VERSION, AVAILABLE, PROGRESSING, SINCE, STATUS]
  cells: '(?:(v?\d\S*+|<none>) )?({status}) ({status}) ({age}|<unknown>|<invalid>)(?: (.*+))?'
  ifName: version
- kind: ClusterExtension
  columns: [BUNDLE, VERSION, INSTALLED, PROGRESSING]
  cells: '(?:(\S++) (\d\S*+) )?({status}) ({status}) {age}'
  ifCells: '{csvName}(?: .*)?'
- kind: ClusterServiceVersion
  columns: [PHASE]
  cells: '(?:.* )?({phase})'
  ifName: '{csvName}'
  ifCommand: true

# The columns that hold a status, and the type of the condition in each.
conditions:
  AVAILABLE: Available
  DEGRADED: Degraded
  INSTALLED: Installed
  PROGRESSING: Progressing
  UPDATED: Updated
  UPDATING: Updating

# The columns that explanations use, and the field of the status in each.
details:
  MACHINECOUNT: machineCount
  UPDATEDMACHINECOUNT: updatedMachineCount
  DEGRADEDMACHINECOUNT: degradedMachineCount
