@NullMarked
package io.tidemark.model.report;

import org.jspecify.annotations.NullMarked;
