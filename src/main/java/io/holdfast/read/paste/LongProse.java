package io.holdfast.read.paste;

import io.holdfast.read.core.EvidenceDetector;
import io.holdfast.read.core.OcMessages;
import io.holdfast.read.logs.LoggedErrors;
import io.holdfast.read.monitor.MonitorLine;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * Spares the readers of pastes the middle of a long text that none of them understands, since they
 * are too slow for millions of lines. Every line near a sign of evidence still goes to all of them.
 */
final class LongProse {
  /** How many lines before and after a sign of evidence are read in full. */
  private static final int MARGIN = 1000;

  /**
   * These begin an object, a description, a table or a record, whose other lines may have no sign.
   */
  private static final String[] STARTS = {
    "kind", "Kind", "apiVersion", "Name:", "NAME", "LAST SEEN", "alertname", " fired for "
  };

  private final List<PasteLine> block;
  private int lastUnread = -1;
  private int unreadFrom;

  /** The next sign of evidence, or the end of the block. */
  private int nextSign = -1;

  LongProse(List<PasteLine> block) {
    this.block = block;
  }

  /** Notes a line that no reader understood. */
  void unread(int index) {
    unreadFrom = index == lastUnread + 1 ? unreadFrom : index;
    lastUnread = index;
  }

  /** Notes an empty line, which does not end a run of lines that were not understood. */
  void empty(int index) {
    if (index == lastUnread + 1) {
      lastUnread = index;
    }
  }

  /**
   * Whether a line is far from all that was understood before it, and from any sign of evidence.
   */
  boolean contains(int index) {
    if (index != lastUnread + 1 || index - unreadFrom < MARGIN) {
      return false;
    }
    if (nextSign < index) {
      nextSign = index;
      while (nextSign < block.size() && !isSign(block.get(nextSign))) {
        nextSign++;
      }
    }
    if (nextSign == index) {
      unreadFrom = index;
    }
    return nextSign - index > MARGIN;
  }

  private static boolean isSign(PasteLine line) {
    String text = line.text();
    return line.isCut()
        || StringUtils.indexOfAny(text, STARTS) >= 0
        || EvidenceDetector.mayBeEvidence(text)
        || (text.contains("Progressing") && EvidenceDetector.showsFailure(text))
        || MonitorLine.startIn(text) >= 0
        || OcMessages.isErrorOnJudgedKind(text)
        || LoggedErrors.mayShowError(text);
  }
}
