package io.tidemark.cluster.node;

import com.typesafe.config.Config;
import io.tidemark.model.error.ErrorCode;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;

/** Keeps unauthenticated remoting off the network: whoever can reach it can run the cluster. */
final class Remoting {
  private static final String ENGINES = "org.apache.pekko.remote.artery.tcp.";

  private Remoting() {}

  static void check(Config config) {
    Config artery = config.getConfig("pekko.remote.artery");
    String known = artery.getString("canonical.hostname");
    String bound = artery.getString("bind.hostname");
    if (addresses(known).anyMatch(InetAddress::isAnyLocalAddress)) {
      throw ErrorCode.INVALID.because(
          "Other nodes cannot reach this one at " + known + ".",
          "Give --cluster a name or address of this machine.");
    }
    for (String host : List.of(known, bound.isEmpty() ? known : bound)) {
      if (!addresses(host).allMatch(InetAddress::isLoopbackAddress) && !isMutualTls(artery)) {
        throw ErrorCode.INVALID.because(
            "The cluster address "
                + host
                + " is not on loopback, so nodes must prove themselves to each other with TLS.",
            "Run tidemark cluster certificates DIR once, and start each node with --cluster-tls DIR.");
      }
    }
  }

  // The engine for PEM files always asks for the client's certificate. That for key stores can be
  // told not to, and of any other we know nothing.
  private static boolean isMutualTls(Config artery) {
    String engine = artery.getString("ssl.ssl-engine-provider");
    return artery.getString("transport").equals("tls-tcp")
        && (engine.equals(ENGINES + "ssl.RotatingKeysSSLEngineProvider")
            || (engine.equals(ENGINES + "ConfigSSLEngineProvider")
                && artery.getBoolean("ssl.config-ssl-engine.require-mutual-authentication")));
  }

  private static Stream<InetAddress> addresses(String host) {
    try {
      return Stream.of(InetAddress.getAllByName(host));
    } catch (UnknownHostException e) {
      throw ErrorCode.INVALID.because(
          "The cluster address " + host + " is unknown.", "Give --cluster as HOST:PORT.", e);
    }
  }
}
