package io.tidemark.model.report;

import java.util.List;

/** The whole installation. */
public record Status(List<SourceStatus> sources, List<StoreStatus> stores, List<Member> nodes) {}
