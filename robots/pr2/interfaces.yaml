# The fields of the ROS types that Debian does not package. Names, order and constants all count in a type's md5 sum.
messages:
  audio_common_msgs/AudioData: ["uint8[] data"]
  pr2_controllers_msgs/Pr2GripperCommand: [float64 position, float64 max_effort]
  pr2_msgs/AccelerometerState: [Header header, "geometry_msgs/Vector3[] samples"]
  pr2_msgs/PowerState:
    [Header header, float64 power_consumption, duration time_remaining, string prediction_method,
     int8 relative_capacity, int8 AC_present]
  pr2_msgs/PressureState: [Header header, "int16[] l_finger_tip", "int16[] r_finger_tip"]
  pr2_controllers_msgs/JointTrajectoryControllerState:
    [Header header, "string[] joint_names", trajectory_msgs/JointTrajectoryPoint desired,
     trajectory_msgs/JointTrajectoryPoint actual, trajectory_msgs/JointTrajectoryPoint error]
services:
  pr2_mechanism_msgs/LoadController: &by_name
    Request: [string name]
    Response: [bool ok]
  pr2_mechanism_msgs/UnloadController: *by_name
  pr2_mechanism_msgs/ListControllers:
    Response: ["string[] controllers", "string[] state"]
  pr2_mechanism_msgs/SwitchController:
    Request: ["string[] start_controllers", "string[] stop_controllers", int32 strictness,
              int32 BEST_EFFORT=1, int32 STRICT=2]
    Response: [bool ok]
  etude_msgs/PointAt:
    Request: [string mechanism]
    Response: ["string[] mechanisms"]
  etude_msgs/HandOver:
    Request: [string object]
  etude_msgs/Judge:
    Request: [string object, "string[] words", "bool[] said"]
    Response: [bool right]
actions:
  pr2_controllers_msgs/JointTrajectory:
    Goal: [trajectory_msgs/JointTrajectory trajectory]
  pr2_controllers_msgs/Pr2GripperCommand:
    Goal: [pr2_controllers_msgs/Pr2GripperCommand command]
    Result: &gripper [float64 position, float64 effort, bool stalled, bool reached_goal]
    Feedback: *gripper
  pr2_controllers_msgs/SingleJointPosition:
    Goal: [float64 position, duration min_duration, float64 max_velocity]
    Feedback: [Header header, float64 position, float64 velocity, float64 error]
  etude_msgs/GuardedMove:
    Goal: ["float64[3] position", "float64[] orientation", bool relative, float64 speed, float64 max_force,
           float64 max_pressure, float64 max_acceleration]
    Result: [string ending]
  etude_msgs/Perform:
    Goal: [string site, string action]
    Result: [bool succeeded, string reason]
    Feedback: [string node, string message]
