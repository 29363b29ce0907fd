// The build writes settings.js, from the catalogues.

declare const settings: Settings;
export default settings;
