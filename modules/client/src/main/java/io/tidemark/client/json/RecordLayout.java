package io.tidemark.client.json;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** What reflection tells of a record. It is kept, since asking takes longer than parsing one. */
record RecordLayout(
    List<RecordComponent> components, List<String> names, Constructor<?> constructor) {
  private static final ClassValue<RecordLayout> KNOWN =
      new ClassValue<>() {
        @Override
        protected RecordLayout computeValue(Class<?> type) {
          return lookUp(type);
        }
      };

  static RecordLayout of(Class<?> type) {
    return KNOWN.get(type);
  }

  Object create(Object[] values) {
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static RecordLayout lookUp(Class<?> type) {
    List<RecordComponent> components = List.of(type.getRecordComponents());
    List<String> names = new ArrayList<>();
    Class<?>[] types = new Class<?>[components.size()];
    for (int i = 0; i < types.length; i++) {
      names.add(components.get(i).getName());
      types[i] = components.get(i).getType();
    }
    try {
      return new RecordLayout(components, names, type.getDeclaredConstructor(types));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }
}
