import { DealtError, explain, freshness, type Remote, t } from "dealt-sdk";
import type { ReactNode } from "react";
import { ActivityIndicator, StyleSheet } from "react-native";

import { Button } from "./buttons";
import { Banner, Empty } from "./layout";
import { Body } from "./text";
import { RED } from "./theme";

export function Spinner() {
  return <ActivityIndicator aria-label={t("shared.loading")} size="large" color={RED} style={styles.spinner} />;
}

type Props<T> = {
  remote: Remote<T>;
  children: (value: T) => ReactNode;
  /** For a screen that says elsewhere that it is only as last seen. */
  quiet?: boolean;
  /** What to say if the server has no such thing. */
  missing?: string;
};

/** The server's state, marked if it is only as last seen.  */
export function Loaded<T>({ remote, children, quiet, missing }: Props<T>) {
  const gone = remote.error instanceof DealtError && remote.error.status === 404;
  if (gone) return <Empty text={missing ?? explain(remote.error)} />;
  if (remote.value === undefined) {
    if (!remote.error) return <Spinner />;
    return (
      <Empty text={explain(remote.error)}>
        <Button label={t("shared.retry")} onPress={() => remote.refresh()} />
      </Empty>
    );
  }
  const warning = quiet ? null : freshness(remote);
  return (
    <>
      {warning !== null && (
        <Banner role="status" style={styles.warning}>
          <Body style={styles.words}>{warning}</Body>
        </Banner>
      )}
      {children(remote.value)}
    </>
  );
}

const styles = StyleSheet.create({
  spinner: { marginVertical: 32 },
  warning: { paddingVertical: 8 },
  words: { fontSize: 14, lineHeight: 19 },
});
