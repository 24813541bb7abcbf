using Navkiln.Native;

namespace Navkiln
{
    /// <summary>Settings. Later calls win over earlier ones, and keys are checked when it is used.</summary>
    public sealed class Config : NativeObject
    {
        static readonly ConfigHandle none = new ConfigHandle();

        readonly ConfigHandle handle;

        /// <param name="assignments">Such as "agent.radius=0.4".</param>
        public Config(params string[] assignments)
        {
            Call.Check(C.navkiln_config_new(out handle));
            foreach (string assignment in assignments) Set(assignment);
        }

        internal override Handle Owned => handle;

        internal static ConfigHandle Of(Config config) => config?.handle ?? none;

        /// <summary>Reads a TOML file, or a preset such as "fast".</summary>
        public Config Load(string fileOrPreset) => After(C.navkiln_config_load(handle, Call.Whole(fileOrPreset)));

        public Config Set(string assignment) => After(C.navkiln_config_set(handle, Call.Whole(assignment)));

        /// <summary>Writes the number the same way in every locale.</summary>
        public Config Set(string key, double number) =>
            Set(key + "=" + (double.IsPositiveInfinity(number) ? "inf"
                : number.ToString("R", System.Globalization.CultureInfo.InvariantCulture)));

        public Config AddPluginDir(string dir) => After(C.navkiln_config_add_plugin_dir(handle, Call.Whole(dir)));

        Config After(int status)
        {
            Call.Check(status);
            return this;
        }
    }
}
