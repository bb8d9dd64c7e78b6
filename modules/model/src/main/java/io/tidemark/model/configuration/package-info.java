@NullMarked
package io.tidemark.model.configuration;

import org.jspecify.annotations.NullMarked;
