package dev.hyle.entities;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;

/** Things that the entities of a world have, in name order. After an edit, only the entity that it touched is read. */
final class Listing<T> {
    private final Backlog backlog;
    private final World world;
    private final BiConsumer<Entity, List<T>> collector;

    // The things, and the name of the entity that has each.
    private List<T> items = List.of();
    private List<String> names = List.of();

    private List<T> view = items;

    /** It starts empty. The collector adds an entity's things to a list. */
    Listing(World world, BiConsumer<Entity, List<T>> collector) {
        this.world = world;
        this.collector = collector;
        backlog = new Backlog(world.entities);
    }

    /** Has an entity read again. */
    void touch(Entity entity) {
        backlog.add(entity);
        if (backlog.isWhole()) {
            // A list that nobody reads any more must not keep what has been removed.
            items = view = List.of();
            names = List.of();
        }
    }

    void touchAll() {
        backlog.addWorld();
    }

    /** A list that never changes. */
    List<T> items() {
        if (!backlog.isEmpty()) {
            List<T> newItems = new ArrayList<>(items.size());
            List<String> newNames = new ArrayList<>(items.size());
            if (backlog.isWhole()) {
                for (Entity entity : backlog.take()) {
                    collect(entity, newItems, newNames);
                }
            } else {
                patch(newItems, newNames);
            }
            items = newItems;
            view = Collections.unmodifiableList(items);
            names = newNames;
        }
        return view;
    }

    /** It goes by names, since another entity may have taken the name of one that was removed. */
    private void patch(List<T> newItems, List<String> newNames) {
        int copied = 0;
        for (String name : backlog.take().stream().map(Entity::name).distinct().toList()) {
            int start =
                    ~Collections.binarySearch(names, name, (listed, sought) -> listed.compareTo(sought) < 0 ? -1 : 1);
            newItems.addAll(items.subList(copied, start));
            newNames.addAll(names.subList(copied, start));
            copied = start;
            while (copied < names.size() && names.get(copied).equals(name)) {
                copied++;
            }
            world.find(name).ifPresent(entity -> collect(entity, newItems, newNames));
        }
        newItems.addAll(items.subList(copied, items.size()));
        newNames.addAll(names.subList(copied, names.size()));
    }

    private void collect(Entity entity, List<T> newItems, List<String> newNames) {
        collector.accept(entity, newItems);
        while (newNames.size() < newItems.size()) {
            newNames.add(entity.name());
        }
        world.effort.entitiesListed++;
    }
}
