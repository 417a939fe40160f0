package dev.hyle.entities;

import static dev.hyle.entities.Resource.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Counts what is built and solved, in a world of five chains that have come to rest. */
class EffortTest {
    /** The entities of the networks that were built, and the networks that were solved. */
    private record Work(long joined, long solved) {}

    private static final Duration TICK = Duration.ofMillis(16);

    private final World world = new World();
    private final List<Entity> east = chain("east", 30, EffortTest::house, Link.of(POWER, Power.watts(50)));
    private final List<Entity> west = chain("west", 70, EffortTest::house, Link.of(POWER, Power.watts(50)));
    private final List<Entity> rod = chain("rod", 200, EffortTest::mass, Link.conduction(1));
    private final List<Entity> bar = chain("bar", 400, EffortTest::mass, Link.conduction(1));
    private final List<Entity> hall =
            chain("hall", 11, name -> Entities.room(name, Volume.cubicMeters(9)), Link.door());

    EffortTest() {
        east.get(0).add(ResourceSource.of(POWER, Power.watts(1024)).inProcess("plant"));
        west.get(0).add(ResourceSource.of(POWER, Power.watts(1024)).inProcess("plant"));
        for (int i = 0; i < 5; i++) {
            world.tick(TICK);
        }
    }

    private static Entity house(String name) {
        return Entity.of(name, ResourceConsumer.of(POWER, Power.watts(10)), ResourceNode.of(POWER));
    }

    private static Entity mass(String name) {
        return Entity.of(name, ThermalMass.of(HeatCapacity.joulesPerKelvin(5)), ResourceNode.of(HEAT));
    }

    private List<Entity> chain(String name, int length, Function<String, Entity> maker, Link<?> link) {
        List<Entity> chain = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            chain.add(world.add(maker.apply(name + i)));
            if (i > 0) {
                world.connect(chain.get(i - 1), chain.get(i), link);
            }
        }
        return chain;
    }

    private Work tickAfter(Runnable edit) {
        long joined = world.effort.entitiesJoined;
        long solved = world.effort.solutions;
        edit.run();
        world.tick(TICK);
        return new Work(world.effort.entitiesJoined - joined, world.effort.solutions - solved);
    }

    @Test
    void whatHasNotChangedIsNotSolvedAgainButStillFlows() {
        double consumed = world.ledger(POWER).consumed().joules();
        assertThat(tickAfter(() -> {})).isEqualTo(new Work(0, 0));
        assertThat(world.ledger(POWER).consumed().joules()).isGreaterThan(consumed + 1.9);
        assertThat(world.connection(east.get(0), east.get(1), POWER).flow()).isEqualTo(50);
    }

    @Test
    void outletsThatArePartlyDrawnOfferTheSameInEachTick() {
        Random random = new Random(1);
        for (Entity house : chain("town", 300, EffortTest::house, Link.of(POWER, Power.watts(0.3)))) {
            house.add(ResourceSource.of(POWER, Power.watts(random.nextDouble(10, 90)))
                    .inProcess("plant"));
        }
        world.tick(TICK);
        for (int i = 0; i < 5; i++) {
            assertThat(tickAfter(() -> {})).isEqualTo(new Work(0, 0));
        }
    }

    @Test
    void aNewRateOrPrioritySolvesOneNetworkAndBuildsNone() {
        assertThat(tickAfter(() -> east.get(5).consumer(POWER).priority(1))).isEqualTo(new Work(0, 1));
        assertThat(tickAfter(() -> east.get(6).consumer(POWER).setRate(Power.watts(3))))
                .isEqualTo(new Work(0, 1));
        assertThat(tickAfter(() -> east.get(7).consumer(POWER).disable())).isEqualTo(new Work(0, 1));
    }

    @Test
    void heatAndAirAreSolvedWhereTheyAreDisturbed() {
        assertThat(tickAfter(() -> rod.get(5).get(ThermalMass.class).addHeat(Energy.joules(9))))
                .isEqualTo(new Work(0, 1));
        assertThat(tickAfter(() -> hall.get(5).air().add(OXYGEN, Moles.of(1)))).isEqualTo(new Work(0, 2));
    }

    @Test
    void anUnconnectedEntityTouchesNoOtherNetwork() {
        assertThat(tickAfter(() -> world.add(mass("stone")))).isEqualTo(new Work(1, 0));
        assertThat(tickAfter(() -> world.add(house("hut")))).isEqualTo(new Work(0, 0));
        assertThat(tickAfter(() -> world.remove(world.entity("stone")))).isEqualTo(new Work(0, 0));
    }

    @Test
    void anEditRebuildsOnlyTheNetworksThatItTouches() {
        assertThat(tickAfter(() -> world.remove(rod.get(50)))).isEqualTo(new Work(199, 2));
        assertThat(tickAfter(() -> world.connect(bar.get(0), rod.get(0), Link.conduction(1))))
                .isEqualTo(new Work(450, 1));
        assertThat(tickAfter(() ->
                        world.connection(hall.get(4), hall.get(5), PASSAGE).close()))
                .as("its passages and its ducts")
                .isEqualTo(new Work(22, 2));
        assertThat(tickAfter(
                        () -> world.connection(east.get(9), east.get(10), POWER).close()))
                .isEqualTo(new Work(30, 2));
        assertThat(tickAfter(() -> west.get(9).get(ResourceNode.class).disable()).joined)
                .isEqualTo(69);
        assertThat(tickAfter(() -> west.get(9).get(ResourceNode.class).enable()).joined)
                .isEqualTo(70);
        assertThat(world.network(west.get(0), POWER)).containsExactlyInAnyOrderElementsOf(west);
    }

    private long listedAfter(Runnable edit) {
        long listed = world.effort.entitiesListed;
        tickAfter(edit);
        world.sinks(POWER);
        world.query(ThermalMass.class);
        return world.effort.entitiesListed - listed;
    }

    @Test
    void anEditHasOnlyItsOwnEntityListedAgain() {
        assertThat(listedAfter(() -> {})).as("two new lists").isEqualTo(2 * 711);
        assertThat(listedAfter(() -> world.query(Ticker.class))).isZero();
        assertThat(listedAfter(() -> world.add(mass("stone")))).isOne();
        assertThat(listedAfter(() -> world.add(house("hut"))))
                .as("as a sink and as a process")
                .isEqualTo(2);
        assertThat(listedAfter(() -> east.get(7).consumer(POWER).disable())).isOne();
        assertThat(listedAfter(() -> world.remove(west.get(7)))).isZero();
    }

    @Test
    void aMemberTakesItsNumbersAlongAndLeavesItsRowToTheNext() {
        ResourceConsumer<Energy> gone = east.get(1).consumer(POWER).priority(7);
        // It is served first in one tick, and works on that in the next.
        world.tick(TICK);
        world.tick(TICK);
        int row = gone.row;
        List<Object> numbers = List.of(gone.rate(), gone.stored(), gone.level(), gone.priority());
        assertThat(gone.table).isSameAs(world.members);
        world.remove(east.get(1));
        ResourceConsumer<Energy> next = ResourceConsumer.of(POWER, Power.watts(3));
        world.add(Entity.of("hut", next));
        assertThat(next.row).isEqualTo(row);
        assertThat(List.<Object>of(next.rate().si(), next.stored(), next.level(), next.priority()))
                .containsExactly(3.0, Energy.joules(0), 0.0, 0);
        assertThat(List.<Object>of(gone.rate(), gone.stored(), gone.level(), gone.priority()))
                .isEqualTo(numbers)
                .endsWith(Energy.joules(0.16), 1.0, 7);
    }

    @Test
    void aMassThatLeavesItsNetworkKeepsItsOwnTemperature() {
        ThermalMass gone = rod.get(1).get(ThermalMass.class);
        ThermalMass stays = rod.get(2).get(ThermalMass.class);
        tickAfter(() -> stays.at(Temperature.kelvins(900)));
        Temperature warmed = gone.temperature();
        assertThat(warmed.si()).isGreaterThan(Temperature.ROOM.si());
        tickAfter(() -> rod.get(1).remove(gone));
        assertThat(gone.temperature()).isEqualTo(warmed);
        tickAfter(() -> bar.get(0).add(gone));
        assertThat(gone.temperature().si()).isLessThan(warmed.si());
        assertThat(world.ledger(HEAT).balances()).isTrue();
    }

    @Test
    void manyEditsRebuildOnce() {
        assertThat(tickAfter(() -> bar.subList(0, 100).forEach(world::remove))).isEqualTo(new Work(300, 1));
    }
}
