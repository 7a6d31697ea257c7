// A match in play: both players' rows and stocks, and the two piles.

import {
  type Board,
  fits,
  type MatchPlayer,
  type MatchScene,
  type MatchView,
  onlyWatching,
  pileOrder,
  sides,
  t,
} from "dealt-sdk";
import { useEvent } from "dealt-sdk/react";
import { useEffect, useState } from "react";
import { StyleSheet, View } from "react-native";

import { client } from "@/client";
import { Button } from "@/ui/buttons";
import { Fill, Row } from "@/ui/layout";

import { type Layout, layOut, type Point } from "./geometry";
import { Pile, Stock } from "./piles";
import { Who } from "./players";
import { Countdown, Notice, Shout, Status } from "./prompts";
import { MyRow, TheirRow } from "./rows";

const HINT_AFTER_MS = 2500;

type Props = { scene: MatchScene; view: MatchView; board: Board };

export function Felt({ scene, view, board }: Props) {
  const [layout, setLayout] = useState<Layout | null>(null);
  const [mine, theirs] = sides(view);
  if (!theirs) return null;
  return (
    <Fill gap={8} style={styles.felt}>
      <Who player={theirs} />
      <Fill testID="felt" onLayout={({ nativeEvent }) => setLayout(layOut(nativeEvent.layout))}>
        {layout && <Cards scene={scene} view={view} board={board} theirs={theirs} layout={layout} />}
      </Fill>
      <Row style={styles.foot}>
        <Fill>
          <Who player={mine} mine online={client.online} />
        </Fill>
        {board.act && (
          <Button quick kind="gold" label={board.act.label} onPress={() => scene.press()} style={styles.act} />
        )}
      </Row>
    </Fill>
  );
}

/** Where each pile's top card came from: a row, the place where it was let go, or a stock. */
function useOrigins(scene: MatchScene, layout: Layout) {
  const [origins] = useState(() => new Map<string, Point>());
  useEvent(scene, "step", ({ before, view }) => {
    if (before.round !== view.round) origins.clear();
    pileOrder(view).forEach((pile, side) => {
      const { top } = view.piles[pile];
      if (!top || origins.has(top)) return;
      const [myRow, theirRow] = sides(before).map((player) => player?.rows.findIndex((row) => row.top === top) ?? -1);
      if (before.phase !== "playing") origins.set(top, layout.stockAt(side === 1));
      else origins.set(top, myRow >= 0 ? layout.row(myRow, true) : layout.row(theirRow >= 0 ? theirRow : 2, false));
    });
  });
  return origins;
}

/** True once the piles have stayed as they are for a while. */
function useLull(piles: string): boolean {
  const [calmAt, setCalmAt] = useState("");
  useEffect(() => {
    const timer = setTimeout(setCalmAt, HINT_AFTER_MS, piles);
    return () => clearTimeout(timer);
  }, [piles]);
  return calmAt === piles;
}

function Cards({ scene, view, board, theirs, layout }: Props & { theirs: MatchPlayer; layout: Layout }) {
  const [mine] = sides(view);
  const order = pileOrder(view);
  const origins = useOrigins(scene, layout);
  const lull = useLull(view.piles.map(({ top }) => top).join());
  const hinting = board.hints === "now" || (board.hints === "late" && lull);

  function play(row: number, card: string, side?: number, drag: Point = { x: 0, y: 0 }) {
    const { x, y } = layout.row(row, true);
    origins.set(card, { x: x + drag.x, y: y + drag.y });
    return scene.play(card, side === undefined ? order : [order[side]]);
  }

  return (
    <View style={[styles.cards, { width: layout.width }]}>
      <View role="group" aria-label={theirs.name}>
        {theirs.rows.map((row, at) => (
          <TheirRow key={at} row={row} at={at} layout={layout} inHand={theirs.in_hand} />
        ))}
      </View>
      {board.panel ? (
        <Notice panel={board.panel} layout={layout} onOut={() => scene.cancel()} />
      ) : (
        <>
          <Stock size={theirs.stock} mine={false} label={t("crapette.theirStock")} layout={layout} />
          {order.map((pile, side) => (
            <Pile
              key={pile}
              pile={view.piles[pile]}
              side={side}
              layout={layout}
              under={board.under[pile]}
              from={origins.get(view.piles[pile].top ?? "")}
              lit={board.call === pile}
              onSlap={board.call === null ? undefined : () => scene.slap(pile)}
            />
          ))}
          <Stock size={mine.stock} mine label={t("crapette.yourStock")} layout={layout} />
        </>
      )}
      {board.shout ? (
        <Shout word={board.shout} layout={layout} />
      ) : (
        board.count > 0 && <Countdown count={board.count} layout={layout} />
      )}
      <Status board={board} layout={layout} />
      {mine.rows.map((row, at) =>
        onlyWatching(view) ? (
          <TheirRow key={at} near row={row} at={at} layout={layout} inHand={mine.in_hand} />
        ) : (
          <MyRow
            key={at}
            row={row}
            at={at}
            layout={layout}
            inHand={mine.in_hand}
            glows={hinting && view.piles.some(({ top }) => row.top && fits(row.top, top))}
            play={(...how) => play(at, ...how)}
          />
        ),
      )}
    </View>
  );
}

const styles = StyleSheet.create({
  felt: { alignSelf: "center", width: "100%", maxWidth: 640, paddingHorizontal: 12 },
  cards: { flex: 1, alignSelf: "center" },
  foot: { height: 52, marginBottom: 8 },
  act: { width: 148 },
});
