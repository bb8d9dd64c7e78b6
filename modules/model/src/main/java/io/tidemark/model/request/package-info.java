@NullMarked
package io.tidemark.model.request;

import org.jspecify.annotations.NullMarked;
