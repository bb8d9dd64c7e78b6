package io.tidemark.server.node;

import com.google.common.net.HostAndPort;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.postgres.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;

/** Where a node listens. Port 0 is any that is free. */
record Address(String host, int port) {
  static final Address ANY_LOCAL_PORT = new Address(Loopback.ADDRESS, 0);

  /** Reads the value of an option, and makes sure that the node could listen there now. */
  static Address available(String option, String written) {
    Address address = parse(option, written);
    try {
      new ServerSocket(address.port, 1, InetAddress.getByName(address.host)).close();
      return address;
    } catch (IOException e) {
      String reason = e instanceof UnknownHostException ? "the host is unknown" : e.getMessage();
      throw ErrorCode.UNAVAILABLE.because(
          "Cannot listen on " + written + ": " + reason + ".",
          "Stop what uses the port, or give a free one of this machine with "
              + option
              + " HOST:PORT.",
          e);
    }
  }

  /** The host for callers on this machine, also where the node listens on all addresses. */
  String reachableHost() {
    return host.equals("0.0.0.0") || host.equals("::") ? Loopback.ADDRESS : host;
  }

  private static Address parse(String option, String written) {
    try {
      HostAndPort parsed = HostAndPort.fromString(written);
      String host = parsed.getHost();
      return new Address(host.isEmpty() ? Loopback.ADDRESS : host, parsed.getPort());
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw ErrorCode.INVALID.because(
          option + " " + written + " is not an address.",
          "Write it as HOST:PORT, such as 127.0.0.1:7480.",
          e);
    }
  }
}
