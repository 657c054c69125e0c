package io.holdfast.read.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.holdfast.read.core.DumpLayout;
import io.holdfast.source.Entry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import org.eclipse.jgit.internal.storage.dfs.DfsRepositoryDescription;
import org.eclipse.jgit.internal.storage.dfs.InMemoryRepository;
import org.eclipse.jgit.internal.storage.file.UnpackedObject;
import org.eclipse.jgit.lib.AnyObjectId;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;

/**
 * A git repository, put together in memory from files that come in any order. So it can be read
 * from an archive, and JGit, which writes probe files into a repository on disk, never sees one.
 */
public final class GitStore {
  private final Map<String, byte[]> files = new TreeMap<>();

  /** Adds a file to the store of its repository. {@code stores} is keyed by repository path. */
  public static void add(Entry entry, byte[] bytes, Map<String, GitStore> stores) {
    Matcher part = DumpLayout.GIT_FILE.matcher(entry.path());
    if (part.matches()) {
      String repository = Objects.toString(part.group(1), ".");
      stores.computeIfAbsent(repository, path -> new GitStore()).files.put(part.group(2), bytes);
    }
  }

  public boolean hasObjects() {
    return files.keySet().stream().anyMatch(name -> name.startsWith("objects/"));
  }

  ObjectId head() throws IOException {
    String head = text("HEAD");
    String ref = head.replaceFirst("^ref: ", "");
    String id = ref.equals(head) ? head : files.containsKey(ref) ? text(ref) : packedRef(ref);
    if (!ObjectId.isId(id)) {
      throw new IOException("HEAD names no commit");
    }
    return ObjectId.fromString(id);
  }

  private String packedRef(String ref) {
    return text("packed-refs")
        .lines()
        .filter(line -> line.endsWith(" " + ref))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .findFirst()
        .orElse("");
  }

  ObjectReader reader() throws IOException {
    InMemoryRepository packs = new InMemoryRepository(new DfsRepositoryDescription());
    for (String name : List.copyOf(files.keySet())) {
      if (name.endsWith(".pack")) {
        try (ObjectInserter inserter = packs.newObjectInserter()) {
          inserter
              .newPackParser(new ByteArrayInputStream(requireNonNull(files.remove(name))))
              .parse(NullProgressMonitor.INSTANCE);
          inserter.flush();
        }
      }
    }
    ObjectReader packed = packs.newObjectReader();
    return new ObjectReader.Filter() {
      @Override
      protected ObjectReader delegate() {
        return packed;
      }

      @Override
      public ObjectLoader open(AnyObjectId id) throws IOException {
        return open(id, OBJ_ANY);
      }

      @Override
      public ObjectLoader open(AnyObjectId id, int type) throws IOException {
        byte[] loose =
            files.get("objects/" + id.name().substring(0, 2) + "/" + id.name().substring(2));
        return loose != null ? UnpackedObject.parse(loose, id) : packed.open(id, type);
      }
    };
  }

  private String text(String name) {
    return new String(files.getOrDefault(name, new byte[0]), UTF_8).strip();
  }
}
