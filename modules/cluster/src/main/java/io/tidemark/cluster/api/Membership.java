package io.tidemark.cluster.api;

import io.tidemark.model.report.Member;
import java.util.List;

/** The nodes of the cluster. */
public interface Membership {
  /** Whether this node is in service and reaches its database. */
  boolean ready();

  List<Member> members();

  /** Asks a node to hand over its work and exit. */
  void leave(String address);

  /** Declares a node dead. */
  void down(String address);
}
