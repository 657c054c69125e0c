package io.holdfast.read.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.holdfast.evidence.InputFormat;
import io.holdfast.read.core.DumpLayout;
import io.holdfast.read.core.DumpLayout.Role;
import io.holdfast.read.core.EvidenceBuilder;
import io.holdfast.read.core.KindFilter;
import io.holdfast.read.documents.YamlFormat;
import io.holdfast.read.objects.ClusterObjects;
import io.holdfast.read.objects.WatchEvent.Verb;
import io.holdfast.read.syntax.DocumentNode;
import io.holdfast.source.Entry;
import io.holdfast.source.IoMessages;
import io.holdfast.source.Limit;
import io.holdfast.timeline.BadInputException;
import io.holdfast.timeline.Ticks;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.AndTreeFilter;
import org.eclipse.jgit.treewalk.filter.PathFilterGroup;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** resource-watch's repository, in which each commit is one version of one object. */
public record ResourceWatch(ObjectReader reader, EvidenceBuilder builder) {
  private static final String OBJECTS = "cluster-scoped-resources";

  private static final String NAMESPACED = "namespaces";

  private record Commit(ObjectId tree, Instant at) {}

  /** Adds nothing for a repository of something else, or of a dump that someone checked in. */
  public static void read(GitStore store, EvidenceBuilder builder) {
    builder.omitLineNumbers();
    try (ObjectReader reader = store.reader()) {
      new ResourceWatch(reader, builder).replay(store.head());
    } catch (BadInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      builder.damaged(0, "damaged git repository: " + IoMessages.ofDecoder(e));
    }
    builder.format(InputFormat.RESOURCE_WATCH);
  }

  private void replay(ObjectId head) throws IOException {
    Deque<Commit> commits = new ArrayDeque<>();
    try (RevWalk walk = new RevWalk(reader)) {
      RevCommit commit = walk.parseCommit(head);
      if (!(has(commit, OBJECTS) || has(commit, NAMESPACED)) || has(commit, "timestamp")) {
        return;
      }
      builder.kinds().markDumpFile(builder.entry());
      if (has(commit, OBJECTS + "/config.openshift.io")) {
        builder.kinds().markOpenShift();
      }
      while (commit != null) {
        commits.addFirst(
            new Commit(commit.getTree().copy(), commit.getAuthorIdent().getWhenAsInstant()));
        commit.disposeBody();
        commit = commit.getParentCount() == 0 ? null : walk.parseCommit(commit.getParent(0));
      }
    }
    ClusterObjects objects = new ClusterObjects(builder);
    try {
      ObjectId before = null;
      for (Commit commit : commits) {
        if (!Ticks.fits(commit.at())) {
          throw new IOException("a commit is dated " + commit.at());
        }
        addChanges(before, commit, objects);
        before = commit.tree();
      }
    } finally {
      objects.finish();
    }
  }

  private boolean has(RevCommit commit, String path) throws IOException {
    try (TreeWalk found = TreeWalk.forPath(reader, path, commit.getTree())) {
      return found != null;
    }
  }

  private void addChanges(@Nullable ObjectId before, Commit commit, ClusterObjects objects)
      throws IOException {
    objects.stillWatching(commit.at());
    try (TreeWalk walk = new TreeWalk(reader)) {
      if (before == null) {
        walk.addTree(new EmptyTreeIterator());
      } else {
        walk.addTree(before);
      }
      walk.addTree(commit.tree());
      walk.setRecursive(true);
      KindFilter kinds = builder.kinds();
      boolean otherKinds = !kinds.isOpenShift() || kinds.namesAny();
      walk.setFilter(
          AndTreeFilter.create(
              PathFilterGroup.createFromStrings(
                  otherKinds ? List.of(OBJECTS, NAMESPACED) : List.of(OBJECTS)),
              TreeFilter.ANY_DIFF));
      while (walk.next()) {
        String path = walk.getPathString();
        Role role = DumpLayout.role(new Entry(path, path));
        boolean usual = path.startsWith(OBJECTS) && (role == Role.OBJECTS || role == Role.SUBJECTS);
        if (usual
            || (role != Role.PRIVATE
                && path.endsWith(".yaml")
                && (!kinds.isOpenShift() || kinds.namesKindIn(path)))) {
          boolean removed = walk.getRawMode(1) == 0;
          Verb verb = removed ? Verb.DELETED : walk.getRawMode(0) == 0 ? Verb.ADDED : Verb.MODIFIED;
          ObjectLoader blob = reader.open(walk.getObjectId(removed ? 0 : 1), Constants.OBJ_BLOB);
          byte[] text = blob.getCachedBytes(builder.limits().asInt(Limit.SCALAR));
          DocumentNode object =
              YamlFormat.readFirstDocument(new StringReader(new String(text, UTF_8)), builder);
          objects.addVersion(object, verb, commit.at());
        }
      }
    }
  }
}
