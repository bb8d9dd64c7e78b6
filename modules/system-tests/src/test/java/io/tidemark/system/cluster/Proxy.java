package io.tidemark.system.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Passes TCP connections from one loopback port on to another, as far as its rules allow. */
final class Proxy implements AutoCloseable {
  enum Verdict {
    PASS,
    /** Swallows the bytes, as a broken network does. The connection never works again. */
    DROP,
    CLOSE
  }

  /** Judges one connection's bytes. Each direction calls it from a thread of its own. */
  interface Rule {
    Verdict on(boolean fromServer, byte[] bytes, int length);
  }

  private final ServerSocket listener;
  private final int target;
  private final Function<InetAddress, Rule> rules;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();

  /** {@code rules} gives the rule for a connection from an address. */
  Proxy(int target, Function<InetAddress, Rule> rules) {
    this.target = target;
    this.rules = rules;
    try {
      listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    background(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    open.forEach(this::end);
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket client = listener.accept();
        background(() -> connect(client));
      } catch (IOException closed) {
        return;
      }
    }
  }

  private void connect(Socket client) {
    Socket server = new Socket();
    open.addAll(List.of(client, server));
    try {
      server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), target));
    } catch (IOException away) {
      end(client);
      end(server);
      return;
    }
    Rule rule = rules.apply(client.getInetAddress());
    background(() -> pump(client, server, false, rule));
    pump(server, client, true, rule);
  }

  private void pump(Socket from, Socket to, boolean fromServer, Rule rule) {
    byte[] bytes = new byte[32 * 1024];
    boolean broken = false;
    try {
      to.setTcpNoDelay(true);
      for (int length; (length = from.getInputStream().read(bytes)) >= 0; ) {
        Verdict verdict = rule.on(fromServer, bytes, length);
        if (verdict == Verdict.DROP) {
          broken = true;
        } else if (verdict == Verdict.CLOSE || broken) {
          break;
        } else {
          to.getOutputStream().write(bytes, 0, length);
        }
      }
    } catch (IOException ended) {
      // Either side may go at any time, which the other learns below.
    } finally {
      end(from);
      end(to);
    }
  }

  private void end(Socket socket) {
    open.remove(socket);
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void background(Runnable work) {
    Thread thread = new Thread(work, "proxy");
    thread.setDaemon(true);
    thread.start();
  }
}
