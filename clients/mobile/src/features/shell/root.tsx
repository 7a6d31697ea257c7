// What is around every screen: the client, the navigator, the sheets and the toasts.

import { banOf, explain, warningOf } from "dealt-sdk";
import { DealtProvider, useEvent, useSession } from "dealt-sdk/react";
import { Stack, usePathname } from "expo-router";
import * as SplashScreen from "expo-splash-screen";
import { StatusBar } from "expo-status-bar";
import { Fragment, type ReactNode, useEffect } from "react";
import { GestureHandlerRootView } from "react-native-gesture-handler";

import { client } from "@/client";
import { SignInScreen } from "@/features/account/sign-in";
import { useNoticeToasts, usePushes } from "@/features/notices/following";
import { goHome } from "@/navigation";
import { dropExport } from "@/platform/sharing";
import { loadSettings } from "@/settings";
import { dropDrafts } from "@/ui/forms";
import { closeSheets, SheetHost, sheetsPath } from "@/ui/sheets";
import { disturb } from "@/ui/tap";
import { useColours } from "@/ui/theme";
import { toast, Toasts } from "@/ui/toasts";

import { Banned, Warned } from "./moderation";
import { Starting, TooOld } from "./stops";

const MATCH = "match/[match]";
const PUBLIC = ["index", "rules", "j/[invite]", "m/[invite]", "link/[code]", "+not-found"];

void SplashScreen.preventAutoHideAsync();

export function Root() {
  const { page } = useColours();
  useEffect(() => void loadSettings().finally(SplashScreen.hide), []);
  return (
    <GestureHandlerRootView style={{ flex: 1, backgroundColor: page }} onTouchStart={() => client.attend()}>
      <DealtProvider client={client}>
        <StatusBar style="auto" />
        <SheetHost>
          <Stack
            screenOptions={{ headerShown: false, contentStyle: { backgroundColor: page } }}
            screenLayout={({ route, children }) => <Gate screen={route.name}>{children}</Gate>}
          >
            {/* A card dragged from the left edge must not swipe the match away. */}
            <Stack.Screen name={MATCH} options={{ gestureEnabled: false }} />
          </Stack>
        </SheetHost>
        <OnceReady />
        <Toasts />
      </DealtProvider>
    </GestureHandlerRootView>
  );
}

/** Shows a screen, or what keeps the player from it. */
function Gate({ screen, children }: { screen: string; children: ReactNode }) {
  const { ready, error, me, tooOld } = useSession();
  const [ban, warning] = [banOf(client), warningOf(client)];
  if (tooOld) return <TooOld />;
  if (!ready) return <Starting error={error} />;
  if (ban) return <Banned ban={ban} />;
  // A match that is being played would be lost meanwhile.
  if (warning && screen !== MATCH) return <Warned warning={warning} />;
  if (PUBLIC.includes(screen)) return children;
  return me ? <Fragment key={me.id}>{children}</Fragment> : <SignInScreen />;
}

/** Whose a push is can only be told once it is known who is playing. */
function OnceReady() {
  return useSession().ready ? <Listeners /> : null;
}

function Listeners() {
  const path = usePathname();
  useEffect(() => {
    sheetsPath.set(path);
    return () => (closeSheets(), disturb());
  }, [path]);
  usePushes();
  useNoticeToasts();
  useEvent(client, "signedOut", (why) => {
    closeSheets();
    dropDrafts();
    dropExport();
    goHome();
    if (why) toast(explain(why));
  });
  return null;
}
