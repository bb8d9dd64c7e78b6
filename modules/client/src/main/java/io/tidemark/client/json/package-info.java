@NullMarked
package io.tidemark.client.json;

import org.jspecify.annotations.NullMarked;
