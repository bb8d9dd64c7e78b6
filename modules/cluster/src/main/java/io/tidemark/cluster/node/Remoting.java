package io.tidemark.cluster.node;

import com.typesafe.config.Config;
import io.tidemark.model.error.ErrorCode;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.stream.Stream;

/** Keeps unauthenticated remoting off the network: whoever can reach it can run the cluster. */
final class Remoting {
  private Remoting() {}

  static void check(Config config) {
    Config artery = config.getConfig("pekko.remote.artery");
    String bound = artery.getString("bind.hostname");
    String host = bound.isEmpty() ? artery.getString("canonical.hostname") : bound;
    if (!artery.getString("transport").equals("tls-tcp") && !isLoopback(host)) {
      throw ErrorCode.INVALID.because(
          "The cluster address "
              + host
              + " is not on loopback, so nodes must prove themselves to each other with TLS.",
          "Make certificates with tidemark cluster certificates, and see docs/cluster.md.");
    }
  }

  private static boolean isLoopback(String host) {
    try {
      return Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
    } catch (UnknownHostException e) {
      throw ErrorCode.INVALID.because(
          "The cluster address " + host + " is unknown.", "Give --cluster as HOST:PORT.", e);
    }
  }
}
