package io.holdfast.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;

/** An HTTP proxy on loopback that tunnels to one port, and whose connections a test can cut. */
final class TunnelProxy implements AutoCloseable {
  final AtomicInteger tunnels = new AtomicInteger();
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private boolean cut;

  private interface Work {
    void run() throws IOException;
  }

  TunnelProxy(int port) throws IOException {
    inBackground(
        () -> {
          while (!listener.isClosed()) {
            Socket client = listener.accept();
            inBackground(() -> tunnel(client, port));
          }
        });
  }

  String address() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  /** Ends every connection, and refuses new ones until {@link #restore}. */
  synchronized void cut() {
    cut = true;
    sockets.forEach(IOUtils::closeQuietly);
  }

  synchronized void restore() {
    cut = false;
  }

  private synchronized boolean admit(Socket client) {
    return !cut && sockets.add(client);
  }

  private void tunnel(Socket client, int port) throws IOException {
    try (client;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), port)) {
      InputStream in = client.getInputStream();
      StringBuilder request = new StringBuilder();
      for (int next = in.read();
          next >= 0 && request.append((char) next).indexOf("\r\n\r\n") < 0; ) {
        next = in.read();
      }
      if (admit(client)) {
        tunnels.incrementAndGet();
        client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
        inBackground(
            () -> {
              try (client) {
                server.getInputStream().transferTo(client.getOutputStream());
              }
            });
        in.transferTo(server.getOutputStream());
      }
    }
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException e) {
                // One end has closed its connection.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }
}
