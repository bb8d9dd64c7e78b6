@NullMarked
package io.tidemark.client.api;

import org.jspecify.annotations.NullMarked;
