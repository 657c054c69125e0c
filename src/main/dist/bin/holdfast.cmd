@echo off
rem Starts holdfast on Windows. It has not been run on Windows.
rem JAVA_HOME chooses the Java, and JAVA_OPTS adds JVM options.
setlocal

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

set "MAJOR=0"
for /f "tokens=3" %%v in ('""%JAVA%" -version 2>&1 | findstr /c:" version ""') do (
  for /f "delims=.-" %%m in ("%%~v") do set /a "MAJOR=%%m"
)
if %MAJOR% lss 17 goto oldJava

rem Java refuses two collectors, so the serial one is chosen only where the user gives no options.
set "OPTIONS=-XX:TieredStopAtLevel=1 -Xlog:disable -XX:+DisplayVMOutputToStderr"
if not defined JAVA_OPTS if not defined JAVA_TOOL_OPTIONS if not defined JDK_JAVA_OPTIONS if not defined _JAVA_OPTIONS set "OPTIONS=%OPTIONS% -XX:+UseSerialGC -Xmn16m"

rem Java has exit codes of its own, which would read as verdicts. So holdfast adds 100 to its codes.
"%JAVA%" %OPTIONS% -Dholdfast.launcher=0 %JAVA_OPTS% -jar "%~dp0..\lib\holdfast.jar" %*
set /a "CODE=%errorlevel% - 100"
if %CODE% geq 0 if %CODE% leq 4 exit /b %CODE%
echo holdfast: Java cannot start or finish holdfast; see to JAVA_OPTS, or install holdfast again 1>&2
exit /b 4

:oldJava
echo holdfast: install Java 17 or later, or set JAVA_HOME 1>&2
exit /b 4
