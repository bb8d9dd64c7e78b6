package io.tidemark.model.plan;

import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.report.PlanReport;
import java.util.List;

/** The catalog that a command leads to: the current one, or one with the next version. */
public record Plan(Catalog catalog, List<PlanReport.Change> changes) {}
