package dev.hyle.entities;

import java.util.ArrayList;
import java.util.List;

/**
 * The entities that edits have touched, until something that was worked out from them is brought up to date. Once they
 * are a good part of the world, it stands for the whole world and keeps no more.
 */
final class Backlog {
    /** Finding the place of one entity costs about as much as passing this many in order. */
    private static final int SEARCH = 8;

    private static final int FEW = 16;

    private final Directory entities;
    private List<Entity> touched = new ArrayList<>();
    private boolean whole;

    Backlog(Directory entities) {
        this.entities = entities;
    }

    boolean isEmpty() {
        return !whole && touched.isEmpty();
    }

    boolean isWhole() {
        return whole;
    }

    void add(Entity entity) {
        if (keeps(1)) {
            touched.add(entity);
        }
    }

    void addAll(List<Entity> some) {
        if (keeps(some.size())) {
            touched.addAll(some);
        }
    }

    void addWorld() {
        whole = true;
        touched = new ArrayList<>();
    }

    private boolean keeps(int more) {
        if (!whole && touched.size() + more > FEW + entities.size() / SEARCH) {
            addWorld();
        }
        return !whole;
    }

    /** Empties it into a list in name order, in which none comes twice. Some may have been removed from the world. */
    List<Entity> take() {
        List<Entity> taken = whole
                ? entities.inOrder()
                : touched.stream().distinct().sorted(Entity.BY_NAME).toList();
        touched = new ArrayList<>();
        whole = false;
        return taken;
    }
}
