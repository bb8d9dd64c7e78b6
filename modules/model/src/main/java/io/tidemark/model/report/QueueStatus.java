package io.tidemark.model.report;

import java.util.List;

/** A queue: the number of its latest request, the bytes that it retains, and who reads it. */
public record QueueStatus(long head, long bytes, List<SubscriberStatus> subscribers) {}
