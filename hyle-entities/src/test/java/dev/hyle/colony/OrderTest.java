package dev.hyle.colony;

import static dev.hyle.entities.Resource.POWER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.hyle.entities.*;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists are sorted only when they are read. Here they meet seeded edits, against collections that are always sorted. */
class OrderTest {
    private static String ends(Connection<?> connection) {
        String a = connection.from().name();
        String b = connection.to().name();
        return a.compareTo(b) < 0 ? a + " " + b : b + " " + a;
    }

    @Test
    void listsAreInNameOrderAfterAnyEdits() {
        Random random = new Random(1);
        World world = new World();
        // Two bear each name, and all come and go many times.
        List<Entity> pool = IntStream.range(0, 60)
                .mapToObj(i -> Entity.of("e" + i % 30, ResourceNode.of(POWER)))
                .toList();
        Map<String, Entity> present = new TreeMap<>();
        List<Connection<?>> made = new ArrayList<>();
        for (int step = 0; step < 4000; step++) {
            Entity a = pool.get(random.nextInt(60));
            Entity b = present.get("e" + random.nextInt(30));
            if (present.putIfAbsent(a.name(), a) == null) {
                world.add(a);
            } else if (random.nextInt(4) == 0 && present.remove(a.name(), a)) {
                world.remove(a);
                made.removeIf(connection -> connection.from() == a || connection.to() == a);
            } else if (random.nextInt(4) == 0 && !made.isEmpty()) {
                world.disconnect(made.remove(random.nextInt(made.size())));
            } else if (b != null && !b.name().equals(a.name())) {
                made.add(world.connect(present.get(a.name()), b, Link.of(POWER)));
            }
            if (random.nextInt(step % 1000 < 500 ? 10 : 200) == 0) {
                assertThat(world.entities()).containsExactlyElementsOf(present.values());
                made.sort(Comparator.comparing(OrderTest::ends));
                assertThat(world.connections()).containsExactlyElementsOf(made);
            }
        }
    }

    private static <T> List<T> scan(World world, Class<T> type) {
        return world.entities().stream()
                .flatMap(entity -> entity.all(type).stream())
                .filter(found -> ((Behavior) found).isEnabled())
                .toList();
    }

    /** A few edits between two readers are patched into a list, and many have it made anew. */
    @ParameterizedTest
    @ValueSource(ints = {2, 10, 300})
    void queriesEqualAScanAfterAnyEdits(int editsPerRead) {
        Random random = new Random(editsPerRead);
        World world = new World();
        List<Behavior> earlier = world.query(Behavior.class);
        List<Behavior> copy = List.of();
        for (int step = 0; step < 3000; step++) {
            String name = "e" + random.nextInt(80);
            if (random.nextInt(3) == 0) {
                world.find(name).ifPresent(world::remove);
                world.add(RandomColony.entity(name, random.nextInt(RandomColony.KINDS), random));
            } else {
                RandomColony.edit(world, random);
            }
            if (random.nextInt(editsPerRead) == 0) {
                assertThat(earlier).as("a list that was handed out").isEqualTo(copy);
                earlier = world.query(Behavior.class);
                copy = scan(world, Behavior.class);
                assertThat(earlier).isEqualTo(copy);
                assertThat(world.query(Gauge.class)).isEqualTo(scan(world, Gauge.class));
                assertThat(world.sinks(POWER))
                        .isEqualTo(scan(world, Sink.class).stream()
                                .filter(sink -> sink.resource().equals(POWER))
                                .toList());
            }
        }
    }

    @Test
    void aNameCanPassToAnotherEntityWithinATick() {
        World world = new World();
        Entity old = world.add(Entity.of("hut"));
        Entity fresh = Entity.of("hut");
        world.addSystem("rebuild", Stage.BEHAVIORS, (w, dt) -> {
            w.remove(old);
            w.add(fresh);
            assertThatIllegalArgumentException().isThrownBy(() -> w.add(Entity.of("hut")));
            assertThat(w.entity("hut")).isSameAs(old);
        });
        world.tick(Fixtures.SECOND);
        assertThat(world.entities()).containsExactly(fresh);
        world.remove(fresh);
        world.add(old);
        assertThat(world.entities()).containsExactly(old);
    }

    @Test
    void aWalkerIsBoundForWhicheverRoomBearsTheName() {
        World world = new World();
        Entity hall = world.add(Entities.room("hall", Volume.cubicMeters(9)));
        Entity old = world.add(Entities.room("lab", Volume.cubicMeters(9)));
        Entity ada = world.add(Entity.of("ada", new Mobility()).placeIn(hall));
        ada.get(Mobility.class).goTo(old);
        world.tick(Fixtures.SECOND);
        world.remove(old);
        Entity lab = world.add(Entities.room("lab", Volume.cubicMeters(9)));
        Connection<Count> door = world.connect(hall, lab, Link.door());
        world.tick(Fixtures.SECOND);
        assertThat(ada.room()).contains(lab);
        assertThat(door.flow()).isOne();
        world.tick(Fixtures.SECOND);
        assertThat(door.flow()).isZero();
    }
}
